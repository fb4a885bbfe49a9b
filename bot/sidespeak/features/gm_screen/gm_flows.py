"""The flow behind the button that fills a box of a clock, on the first page of the GM's screen."""

from sidespeak.features.counters import commands
from sidespeak.features.gm_screen import views
from sidespeak.handlers.flows import Pick, flow
from sidespeak.slash.autocomplete import names_of

FILL_A_BOX = flow(
    "fill-a-box",
    "Add 1 to a clock",
    commands.set_,
    Pick("name", "Which clock?", names_of(views.clocks), if_none="There are no clocks here now."),
    given={"by": 1},
    gm=True,
    stays=True,
)
