"""Where Discord's commands, buttons, menus and forms come in."""
