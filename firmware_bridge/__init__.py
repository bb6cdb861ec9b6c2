"""The place of the optional magnet mat's serial link. The mat is not supported yet."""
