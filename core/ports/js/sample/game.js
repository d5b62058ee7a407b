// A Phaser game: the keys and the drawing.
import { AUTO, Game } from "phaser";
import { POSTS, SIGHT, Sentry, moveInYard } from "./sentry.js";
import { Chart } from "./statewick/index.js";

const SPEED = 160;
const MOODS = { calm: 0xd9c9a3, angry: 0xe0523c, afraid: 0xf2d335 };
const GREY = 0x737373;

/** @type {import("./sentry.js").SentryChart} */
const chart = new Chart(await (await fetch("sentry.json")).text());
const player = { x: 40, y: 340, health: 100 };
export const sentry = new Sentry(chart, player);

/** @this {import("phaser").Scene} */
function create() {
    /** @type {(x: number, y: number, text: string) => import("phaser").GameObjects.Text} */
    const write = (x, y, text) => this.add.text(x, y - 5, text, { font: "14px sans-serif" }).setOrigin(0.5);
    for (const { x, y } of Object.values(POSTS)) {
        this.add.circle(x, y, 6, GREY);
    }
    const sight = this.add.circle(0, 0, SIGHT, 0xffffff, 0.08);
    const body = this.add.circle(0, 0, 14);
    const hero = this.add.circle(0, 0, 10);
    const speech = write(0, 0, "");
    const facts = write(320, 24, "");
    write(320, 388, "The arrows walk. Close by, Space strikes and S stuns.");

    const keyboard = /** @type {import("phaser").Input.Keyboard.KeyboardPlugin} */ (this.input.keyboard);
    const { left, right, up, down, space } = keyboard.createCursorKeys();
    space.on("down", () => sentry.suffer("blow"));
    keyboard.addKey("S").on("down", () => sentry.suffer("stun"));

    this.events.on("update", (/** @type {number} */ _now, /** @type {number} */ milliseconds) => {
        const [x, y] = [Number(right.isDown) - Number(left.isDown), Number(down.isDown) - Number(up.isDown)];
        const stride = player.health > 0 ? SPEED * milliseconds / 1000 / Math.max(1, Math.hypot(x, y)) : 0;
        moveInYard(player, x * stride, y * stride);
        sentry.update(milliseconds / 1000);

        const { machine } = sentry;
        sight.copyPosition(sentry);
        body.copyPosition(sentry).setFillStyle(machine.status === "running" ? MOODS[machine.get("mood")] : GREY);
        hero.copyPosition(player).setFillStyle(player.health > 0 ? 0x6fb3ff : GREY);
        speech.setPosition(sentry.x, sentry.y - 29).setText(sentry.speech);
        facts.setText(`You: ${player.health}    Sentry: ${machine.get("health")}, ${machine.activeLeaves()}`);
    });
}

export const game = new Game({ type: AUTO, width: 640, height: 400, backgroundColor: 0x335438, scene: { create } });
