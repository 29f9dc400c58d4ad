extends RefCounted
## How the people of Birka dress, by the words of [member ThorpBodies.scenes].

const Figures := preload("res://addons/thorp/starter/solid/figures.gd")

const FOLDER: String = "res://figures"
const GUARD: Dictionary = {"cloth": Color("666e78"), "hair": Figures.RED, "has": ["helmet", "spear"], "cloak": Color("2f4a73")}
const OTHERS: Dictionary[String, Dictionary] = {
	"player": {"cloth": Color("2f4a73"), "hair": Figures.BROWN, "has": ["beard", "crown"], "cloak": Color("962b28")},
	"day_guard": GUARD, "night_guard": GUARD, "guard male": GUARD, "guard female": GUARD,
	"male 3": {"cloth": Color("85483a"), "hair": Figures.FAIR, "has": ["beard", "braids"], "tool": "knife"},
	"male 4": {"cloth": Color("46688a"), "hair": Figures.RED, "has": ["beard"], "tool": "hammer"},
	"female 3": {"cloth": Color("5c7d52"), "hair": Figures.RED, "has": ["dress", "braids"], "apron": Color("c79a45")},
	"female 4": {"cloth": Color("c2a15a"), "hair": Figures.BROWN, "has": ["dress"], "cloak": Color("3f6b6b")},
	"male infant": Figures.VILLAGERS["male child"], "female infant": Figures.VILLAGERS["female child"],
}
## Each is worn by both sexes.
const TRADES: Dictionary[String, Dictionary] = {
	"smith": {"cloth": Color("55504c"), "hair": Figures.BROWN, "apron": Color("6b4426"), "tool": "hammer"},
	"trader 1": {"cloth": Color("63466b"), "hair": Figures.BROWN, "has": ["cap"], "cloak": Color("a8823c")},
	"trader 2": {"cloth": Color("3e6658"), "hair": Figures.RED},
	"trader 3": {"cloth": Color("9a4e34"), "hair": Figures.FAIR, "apron": Color("d9cdb0")},
	"trader 4": {"cloth": Color("41608c"), "hair": Figures.FAIR, "cloak": Color("6e6a60")},
	"trader 5": {"cloth": Color("b39c68"), "hair": Figures.BROWN, "skin": Color("c98f68")},
	"trader 6": {"cloth": Color("6f7a45"), "hair": Figures.GREY, "has": ["cap"]},
	"farmer": {"cloth": Color("8a8450"), "hair": Figures.FAIR, "has": ["cap"], "tool": "hoe"},
	"fisher": {"cloth": Color("4a7480"), "hair": Figures.RED, "has": ["cap"], "tool": "rod"},
	"baker": {"cloth": Color("b08d62"), "hair": Figures.FAIR, "has": ["scarf"], "apron": Color("eee8d8")},
}


static func all() -> Dictionary[String, Dictionary]:
	var looks: Dictionary[String, Dictionary] = Figures.VILLAGERS.duplicate()
	looks.merge(OTHERS)
	for job: String in TRADES:
		var worn: Array = TRADES[job].get("has", [])
		looks["male " + job] = TRADES[job].merged({"has": worn + ["beard"]}, true)
		looks["female " + job] = TRADES[job].merged({"has": worn + ["dress", "braids"]}, true)
	return looks


static func scene_of(words: String) -> PackedScene:
	return load(FOLDER.path_join(words.replace(" ", "_") + ".tscn"))
