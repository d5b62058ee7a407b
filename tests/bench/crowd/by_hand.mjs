// What enemy.fsm.json does, as a programmer would write it.
const [PATROL, ALERT, WAITING, CHASE, WINDUP, RECOVER, FLEE, DYING, DEAD] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const NEVER = 2 ** 30 - 1;

export class ByHand {
    constructor(host, seed) {
        this.host = host;
        this.random = seed + 1;
        this.state = PATROL;
        this.due = NEVER;
        this.reset();
    }

    reset() {
        this.now = 0;
        this.hp = 10;
        this.cooled = NEVER;
    }

    start() {
        this.enter(PATROL, "walk", 0);
        this.poll();
    }

    send(_, { damage }) {
        if (this.state < DYING) {
            this.hp = Math.max(0, this.hp - damage);
            this.poll();
        }
    }

    advance(dt) {
        const until = this.now + dt;
        while (this.due <= until || this.cooled <= until) {
            this.now = Math.min(this.due, this.cooled);
            if (this.cooled === this.now) {
                this.cooled = NEVER;
            } else {
                this.expire();
            }
            this.poll();
        }
        this.now = until;
        if (this.state === PATROL) {
            this.host.wander(dt);
        } else if (this.state === CHASE) {
            this.host.approach(dt);
        } else if (this.state === FLEE) {
            this.host.retreat(dt);
        }
        this.poll();
    }

    enter(state, clip, length) {
        this.state = state;
        this.due = length > 0 ? this.now + length : NEVER;
        this.host.anim(clip);
    }

    poll() {
        const { state, host } = this;
        if (state >= DYING) {
            return;
        } else if (this.hp === 0) {
            this.enter(DYING, "die", 600);
        } else if (state === PATROL && host.distance() < 180) {
            this.enter(ALERT, "look", 400);
        } else if (state === CHASE && host.distance() < 28 && this.cooled === NEVER) {
            this.enter(WINDUP, "windup", 300);
        } else if (state === CHASE && host.distance() > 270) {
            this.enter(PATROL, "walk", 0);
        } else if (state >= CHASE && state <= RECOVER && this.hp <= 3) {
            this.enter(FLEE, "flee", 3000);
        } else {
            return;
        }
        this.poll();
    }

    expire() {
        const { state, host } = this;
        if (state === RECOVER || (state === ALERT && host.distance() < 180)) {
            this.enter(CHASE, "run", 0);
        } else if (state === ALERT) {
            this.state = WAITING;
            this.due = this.now + 1600;
        } else if (state === WINDUP) {
            this.random = (this.random * 48271) % 2147483647;
            host.strike(1 + (this.random % 3));
            this.cooled = this.now + 1200;
            this.enter(RECOVER, "recover", 250);
        } else if (state === DYING) {
            this.state = DEAD;
            this.due = NEVER;
            host.despawn();
        } else {
            this.hp = state === FLEE ? Math.min(10, this.hp + 2) : this.hp;
            this.enter(PATROL, "walk", 0);
        }
    }
}
