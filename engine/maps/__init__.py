"""Geometry and path search that the games' optional maps share."""
