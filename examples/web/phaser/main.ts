// Phaser draws a Tiled map, and thorp fills the same map with people.
import Phaser from "phaser";
import { BodyFlag, openTown } from "thorp";
import mapText from "./square.tmj?raw";

const tilePixels = 24;
const tileColours = [0x7fae5b, 0xd9c08a, 0x6b4f3a];

// A cell is a metre, with x its column and y its row.
const town = await openTown({
  town: "square.tmj",
  mods: ["square.toml"],
  files: { "square.tmj": mapText, "square.toml": "walking.directions = 4\nstart = '10:00'" },
  people: 24,
});
await town.observe({ key: "camera", position: [12, 8], radius: 100 });

class Square extends Phaser.Scene {
  readonly #people = new Map<number, Phaser.GameObjects.Arc>();

  create(): void {
    const paint = this.add.graphics();
    tileColours.forEach((colour, index) => paint.fillStyle(colour).fillRect(index * tilePixels, 0, tilePixels, tilePixels));
    paint.generateTexture("tiles", tileColours.length * tilePixels, tilePixels).destroy();
    this.cache.tilemap.add("square", { format: Phaser.Tilemaps.Formats.TILED_JSON, data: JSON.parse(mapText) as unknown });
    const map = this.make.tilemap({ key: "square" });
    map.addTilesetImage("tiles");
    map.layers.forEach((layer) => map.createLayer(layer.name, "tiles"));

    const caption = this.add.text(6, 4, "", { font: "14px sans-serif" }).setDepth(1);
    town.on("said", (event) => caption.setText(event.text));
  }

  override update(): void {
    const { ids, positions, flags } = town.bodies();
    for (const [id, dot] of this.#people) {
      if (!ids.includes(id)) {
        dot.destroy();
        this.#people.delete(id);
      }
    }
    ids.forEach((id, row) => {
      const dot = this.#people.get(id) ?? this.add.circle(0, 0, tilePixels / 3, 0x2f4f8f);
      this.#people.set(id, dot);
      dot.setPosition((positions[row * 3] ?? 0) * tilePixels, (positions[row * 3 + 1] ?? 0) * tilePixels);
      dot.setStrokeStyle((flags[row] ?? 0) & BodyFlag.speaking ? 3 : 0, 0xffffff);
    });
    document.title = `${String(this.#people.size)} people in sight`;
  }
}

new Phaser.Game({ type: Phaser.CANVAS, width: 24 * tilePixels, height: 16 * tilePixels, scene: Square, audio: { noAudio: true } });
