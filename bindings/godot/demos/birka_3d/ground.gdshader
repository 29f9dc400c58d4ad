shader_type spatial;
// The land and the lake. The map's red is trodden earth, its green is fields and its blue is water.

uniform sampler2D map : repeat_disable, filter_linear;
uniform sampler2D noise : repeat_enable, filter_linear_mipmap;
uniform vec4 bounds;
uniform vec3 grass : source_color = vec3(0.33, 0.46, 0.21);
uniform vec3 dry_grass : source_color = vec3(0.5, 0.56, 0.27);
uniform vec3 earth : source_color = vec3(0.58, 0.49, 0.36);
uniform vec3 barley : source_color = vec3(0.75, 0.63, 0.28);
uniform vec3 water : source_color = vec3(0.13, 0.33, 0.46);
uniform vec3 foam : source_color = vec3(0.72, 0.84, 0.86);

varying vec2 at;

void vertex() {
	at = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	float broad = texture(noise, at * 0.017).r;
	float fine = texture(noise, at * 0.23).r;
	vec3 kind = texture(map, (at + (fine - 0.5) * 0.9 - bounds.xy) / bounds.zw).rgb;
	vec3 land = mix(grass, dry_grass, broad);
	land = mix(land, earth * (0.86 + 0.26 * broad), smoothstep(0.35, 0.6, kind.r + (broad - 0.55) * 0.9 + (fine - 0.5) * 0.5 + kind.b * 3.0));
	land = mix(land, barley * (0.85 + 0.15 * sin(at.x * 5.0 + at.y * 2.0)), kind.g);
	land *= 0.88 + 0.22 * fine;
	float wave = texture(noise, at * vec2(0.09, 0.03) + TIME * 0.012).r * texture(noise, at * 0.06 - TIME * 0.015).r;
	vec3 lake = mix(water * (0.9 + wave * 0.7), foam, max(smoothstep(0.5, 0.56, wave) * 0.35, smoothstep(0.95, 0.6, kind.b)));
	float wet = smoothstep(0.4, 0.5, kind.b);
	ALBEDO = mix(land, lake, wet);
	ROUGHNESS = mix(1.0, 0.4, wet);
	SPECULAR = wet * 0.25;
}
