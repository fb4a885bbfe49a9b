"""Reading a reply that has several pages."""


async def read_on(seat, page):
    """Return the text of this page and of all that follow it."""
    text = page.text
    while "Next page" in page.buttons:
        page = await seat.press(page, "Next page")
        text += f"\n{page.text}"
    return text
