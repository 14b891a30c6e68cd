"""The OLED and buttons: screens, widgets, menus and answering."""
