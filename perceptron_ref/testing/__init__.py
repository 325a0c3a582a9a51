"""Hold other implementations against this one."""
