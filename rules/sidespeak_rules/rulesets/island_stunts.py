"""The Islands' library: two stunts for each skill, each as its name, its text and its effects."""

LIBRARY = {
    "Academics": [
        (
            "Margins Full of Notes",
            "You have read every chart, log and chronicle of the isles, and argued with most.",
            "+2 Academics when recalling history or geography",
        ),
        (
            "Cockpit Surgeon",
            "You learned your medicine below decks, by a swinging lamp.",
            "+2 Academics when giving first aid",
        ),
    ],
    "Alertness": [
        (
            "Masthead Eyes",
            "Years aloft have taught you to find a sail in any weather.",
            "+1 Alertness when watching from a height; ignores fog or darkness or distance with Alertness",
        ),
        ("Sleeps in Boots", "Nobody has ever caught you wholly off your guard.", "ignores surprise; +1 initiative"),
    ],
    "Archery": [
        (
            "Loose on the Rise",
            "You shoot as the deck lifts, and the swell lends your arrow its reach.",
            "+1 range with Archery; ignores movement with Archery",
        ),
        ("Pin the Sleeve", "You would rather fix someone to the mast than kill them.", "+2 Archery when maneuvering"),
    ],
    "Art": [
        (
            "Shanty Caller",
            "A crew that will not heed an order will still haul to your song.",
            "Art instead of Leadership when a crew can hear you",
        ),
        (
            "Cutting Verse",
            "Four lines from you will follow someone round every port.",
            "Art instead of Intimidation when mocking someone before an audience",
        ),
    ],
    "Athletics": [
        (
            "Born in the Shrouds",
            "Ropes, ladders and rooftops are as good to you as a road.",
            "+1 Athletics when climbing; ignores 1 of borders",
        ),
        ("Pearl Diver's Lungs", "You are quicker under the water than most are on it.", "+2 Athletics when swimming"),
    ],
    "Burglary": [
        (
            "Fishbone Pick",
            "Whatever is in your pocket will open the lock.",
            "+1 Burglary when opening a lock; ignores poor tools with Burglary",
        ),
        (
            "Walks It First",
            "One stroll past a place, and you know how you would get in.",
            "Burglary instead of Investigation when assessing and studying a building or a ship",
        ),
    ],
    "Contacting": [
        (
            "A Cousin in Every Port",
            "However far you have sailed, someone here knows your aunt.",
            "+1 Contacting when in a harbour town; ignores strange place with Contacting",
        ),
        (
            "Put It on the Slate",
            "People would sooner have your favour than your coin.",
            "Contacting instead of Resources once per session",
        ),
    ],
    "Crafts": [
        (
            "Spit and Oakum",
            "It only has to hold until morning.",
            "+1 Crafts and 2 steps faster when making a repair that need not last",
        ),
        (
            "Knows Where It Breaks",
            "Anyone who can build a thing can take it apart with one blow.",
            "Crafts instead of Might when breaking something that was built",
        ),
    ],
    "Deceit": [
        (
            "False Colours",
            "You carry the papers, the flag and the accent of whoever you need to be.",
            "+2 Deceit when passing as someone else",
        ),
        ("Never Read Twice", "What people learn by watching you is what you put there.", "+2 Deceit against Empathy"),
    ],
    "Empathy": [
        (
            "Reads the Weather in a Face",
            "You know that the squall is coming before they do.",
            "+1 Empathy when assessing; +1 initiative when in a social conflict",
        ),
        (
            "A Quiet Word",
            "You take someone aside, and they come back steadier.",
            "clears a Composure box up to the shifts with Empathy when giving first aid",
        ),
    ],
    "Endurance": [
        ("Salt Cured", "Sun, brine and short rations have left little of you that can be hurt.", "+1 Health box"),
        (
            "Up with the Next Wave",
            "You go down as often as anyone, but you bob back up.",
            "clears a Health box up to 3; 1 fate point; once per scene",
        ),
    ],
    "Fists": [
        (
            "Fo'c'sle Rules",
            "You learned to fight with no room to swing, and with everyone at once.",
            "ignores group bonus with Fists; +1 Fists against minions",
        ),
        (
            "Like a Boom in a Gybe",
            "They never see it come across.",
            "+2 stress with Fists for 1 fate point once per opponent",
        ),
    ],
    "Gambling": [
        (
            "Counts the Odds Aloud",
            "The worse it looks, the calmer you get.",
            "Gambling instead of Resolve when there is something to win by standing firm",
        ),
        (
            "Everything on Red",
            "Once in a night, you know that this is the throw.",
            "+2 for 1 fate point once per session",
        ),
    ],
    "Guns": [
        (
            "Brace of Pistols",
            "The second is out before the smoke of the first has cleared.",
            "free action with Guns for 1 fate point once per scene",
        ),
        (
            "Marine in the Tops",
            "Give you a moment and a rest for the barrel, and you can pick out a button.",
            "+2 Guns when attacking and you have not moved or been attacked this exchange",
        ),
    ],
    "Intimidation": [
        (
            "Name Goes Before",
            "Common hands have heard what happened to the last lot.",
            "double stress with Intimidation against minions",
        ),
        (
            "Stares It Down",
            "You answer a threat with a worse one.",
            "Intimidation instead of Resolve against Intimidation",
        ),
    ],
    "Investigation": [
        (
            "Wreck Reader",
            "Splinters, stains and flotsam tell you the whole story.",
            "+2 Investigation when working out what happened in a place",
        ),
        (
            "Customs Officer's Nose",
            "You know every false bottom, and how people stand when they are near one.",
            "+1 Investigation when searching; +1 Investigation against Deceit or Stealth or Sleight of Hand",
        ),
    ],
    "Leadership": [
        (
            "Faithful Coxswain",
            "Someone has followed you from ship to ship, and always will.",
            "companion with 3 advances",
        ),
        (
            "Voice Above the Gale",
            "People are moving before they know that they have heard you.",
            "+1 Leadership when giving orders in danger; Leadership for initiative when in a physical conflict",
        ),
    ],
    "Mystic Lore": [
        (
            "Every Reef Has Its Ghost",
            "You know who drowned where, and what they still want.",
            "+2 Mystic Lore when it concerns spirits or the dead",
        ),
        (
            "Knots Against the Eye",
            "You can feel a spell take hold, and you know how to slip it.",
            "Mystic Lore instead of Resolve when defending against Art or Mystic Lore",
        ),
    ],
    "Might": [
        ("Capstan Back", "It takes four hands to do it, or you.", "+2 Might when lifting or hauling"),
        ("Fills the Hatchway", "Nobody is getting past until you say so.", "+2 Might when blocking"),
    ],
    "Rapport": [
        (
            "First Round Is Mine",
            "An hour after landing, you are everyone's oldest friend.",
            "+2 Rapport when sharing food or drink",
        ),
        (
            "Laughs It Off",
            "It is hard to wound someone who is enjoying the insult.",
            "extra mild Composure consequence",
        ),
    ],
    "Resolve": [
        (
            "Has Seen the Deep",
            "After that, nothing that a person can do is very frightening.",
            "+2 Resolve against Intimidation",
        ),
        (
            "Rides It Out",
            "You breathe, and wait, and the worst goes by.",
            "clears a Composure box up to the shifts with Resolve for an action; once per scene",
        ),
    ],
    "Resources": [
        ("Share in a Cargo", "One of your ships has always just come in.", "+2 Resources once per session"),
        (
            "Everyone Has a Price",
            "You do not charm people. You retain them.",
            "Resources instead of Rapport when you can offer a bribe",
        ),
    ],
    "Sailing": [
        (
            "Smells the Shoal",
            "You take a keel through water that the charts leave blank.",
            "+2 Sailing when among reefs or shallows",
        ),
        (
            "Deck Under the Feet",
            "A fight afloat is half seamanship.",
            "Sailing instead of Athletics when aboard a vessel",
        ),
    ],
    "Sleight of Hand": [
        ("Bump on the Gangway", "A crowd is a row of open pockets.", "+2 Sleight of Hand when in a crowd"),
        (
            "Where Did Your Knife Go",
            "In a scuffle, their things have a way of becoming yours.",
            "Sleight of Hand instead of Fists or Weapons when maneuvering",
        ),
    ],
    "Stealth": [
        ("Muffled Oars", "At night you are one more sound that the water makes.", "+2 Stealth when it is dark"),
        (
            "Out of the Bilges",
            "The first that they know of you is the blow.",
            "Stealth instead of Fists or Weapons and +1 stress when attacking and they have not seen you",
        ),
    ],
    "Survival": [
        (
            "Marooned Before",
            "Any rock with a bird on it will keep you alive.",
            "+2 Survival when finding food or water or shelter",
        ),
        (
            "Bird on the Shoulder",
            "Some creature of the isles has decided that you are its own.",
            "companion with 2 advances",
        ),
    ],
    "Tinkerer": [
        (
            "One More Spring",
            "Your own devices always have a little more in them than you let on.",
            "Tinkerer complements any skill when using a device of your own",
        ),
        (
            "Hears It Tick",
            "You know what a mechanism does, and how to stop it, by listening.",
            "+2 Tinkerer when examining or disarming a device",
        ),
    ],
    "Weapons": [
        (
            "Clears the Rail",
            "One long sweep, and the boarders are back in the sea.",
            "+2 stress with Weapons against minions",
        ),
        ("Answer in Steel", "A clumsy lunge is an invitation.", "deals 2 stress with Weapons when defending for spin"),
    ],
}
