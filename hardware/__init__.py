"""LED strips on a serial port: layouts, shows, the protocol and the link. Nothing here knows the rules."""
