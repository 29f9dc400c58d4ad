@tool
extends RefCounted
## The sun, the sky and flames, which follow the town's clock.

const Nodes := preload("nodes.gd")

const FIRELIGHT: Color = Color(1, 0.62, 0.3)
const HAZE: Color = Color("c3d8e6")
## Compatibility adds a light that casts shadows after the gamma curve, which makes it far brighter.
const SUN_ENERGIES: Dictionary[String, float] = {"gl_compatibility": 0.36, "mobile": 1.0, "forward_plus": 1.0}


static func add_sky(parent: Node, shadow_metres: float) -> void:
	var paint: ProceduralSkyMaterial = ProceduralSkyMaterial.new()
	paint.sky_top_color = Color("4f8ad0")
	paint.sky_horizon_color = HAZE
	paint.ground_horizon_color = HAZE
	paint.ground_bottom_color = HAZE
	var air: Environment = air_of(Color(0.86, 0.9, 1), 0.55)
	air.background_mode = Environment.BG_SKY
	air.sky = Sky.new()
	air.sky.sky_material = paint
	air.sky.radiance_size = Sky.RADIANCE_SIZE_32
	if Engine.is_editor_hint():
		# The compatibility renderer leaks a sky that is freed before a frame has been drawn.
		RenderingServer.frame_post_draw.connect(func() -> Sky: return air.sky, CONNECT_ONE_SHOT)
	air.fog_enabled = true
	air.fog_light_color = HAZE
	air.fog_density = 0.003
	air.fog_sky_affect = 0.0
	var surroundings: Node = Nodes.add(parent, WorldEnvironment.new(), "Air", {"environment": air})
	var sun: Node = Nodes.add(parent, DirectionalLight3D.new(), "Sun", {
		"rotation": Vector3(-0.85, 0.6, 0), "shadow_enabled": true, "directional_shadow_max_distance": shadow_metres,
		"directional_shadow_mode": DirectionalLight3D.SHADOW_PARALLEL_2_SPLITS, "directional_shadow_split_1": 0.3,
		"light_energy": SUN_ENERGIES.get(ProjectSettings.get_setting("rendering/renderer/rendering_method"), 1.0),
	})
	Nodes.add(sun, ThorpDaylight.new(), "Daylight", {"surroundings": surroundings})


static func air_of(colour: Color, energy: float) -> Environment:
	var air: Environment = Environment.new()
	air.background_mode = Environment.BG_COLOR
	air.background_color = Color("17120f")
	air.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	air.ambient_light_color = colour
	air.ambient_light_energy = energy
	air.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	return air


static func add_flame(parent: Node, at: Vector3, is_lit_by_day: bool = false) -> void:
	var light: Node = Nodes.add(parent, OmniLight3D.new(), "Flame", {
		"position": at, "light_color": FIRELIGHT, "light_energy": 2.6, "omni_range": 11.0, "omni_attenuation": 0.9,
		"distance_fade_enabled": true, "distance_fade_begin": 60.0,
	})
	var glow: StandardMaterial3D = StandardMaterial3D.new()
	glow.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	glow.albedo_color = Color(1, 0.78, 0.3)
	var tongue: CylinderMesh = CylinderMesh.new()
	tongue.top_radius = 0.0
	tongue.bottom_radius = 0.14
	tongue.height = 0.42
	tongue.radial_segments = 5
	tongue.material = glow
	Nodes.add(light, MeshInstance3D.new(), "Tongue", {"mesh": tongue})
	if not is_lit_by_day:
		Nodes.add(light, ThorpDaylight.new(), "Daylight")
