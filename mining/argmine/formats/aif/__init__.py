"""The Argument Interchange Format: xAIF as OVA3 saves it, and the graphs of related tools."""
