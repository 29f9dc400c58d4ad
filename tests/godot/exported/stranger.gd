extends Node

@export var town_file = ""
