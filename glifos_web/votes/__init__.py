"""Rooms, pupils' devices, shows of hands, the remote, and the devices' app and server."""
