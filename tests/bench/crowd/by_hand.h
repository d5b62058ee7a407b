#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace statewick::bench {

/// The game's side of an enemy.
struct EnemyBody {
    double away = 0;
    bool isGone = false;

    void wander(int dt) { away -= 0.05 * dt; }
    void approach(int dt) { away = std::max(10.0, away - 0.1 * dt); }
    void retreat(int dt) { away += 0.1 * dt; }
};

/// What enemy.fsm.json does, as a programmer would write it.
class EnemyByHand {
public:
    EnemyByHand(EnemyBody& body, int /*index*/) : m_body(body) {}

    void restart() {
        m_hp = 10;
        m_cooled = never;
        enter(Mode::Patrol, 0);
        poll();
    }

    void hit(int damage) {
        m_hp = std::max(0, m_hp - damage);
        poll();
    }

    void advance(int dt) {
        const std::int64_t until = m_now + dt;
        while (std::min(m_due, m_cooled) <= until) {
            m_now = std::min(m_due, m_cooled);
            m_cooled == m_now ? static_cast<void>(m_cooled = never) : expire();
            poll();
        }
        m_now = until;
        if (m_mode == Mode::Patrol) {
            m_body.wander(dt);
        } else if (m_mode == Mode::Chase) {
            m_body.approach(dt);
        } else if (m_mode == Mode::Flee) {
            m_body.retreat(dt);
        }
        poll();
    }

private:
    enum class Mode : std::uint8_t { Patrol, Alert, Waiting, Chase, Windup, Recover, Flee, Dying, Dead };
    static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

    void enter(Mode mode, int length) {
        m_mode = mode;
        m_due = length > 0 ? m_now + length : never;
    }

    void poll() {
        while (m_mode < Mode::Dying) {
            if (m_hp == 0) {
                enter(Mode::Dying, 600);
            } else if (m_mode == Mode::Patrol && m_body.away < 180) {
                enter(Mode::Alert, 400);
            } else if (m_mode == Mode::Chase && m_body.away < 28 && m_cooled == never) {
                enter(Mode::Windup, 300);
            } else if (m_mode == Mode::Chase && m_body.away > 270) {
                enter(Mode::Patrol, 0);
            } else if (m_mode >= Mode::Chase && m_mode <= Mode::Recover && m_hp <= 3) {
                enter(Mode::Flee, 3000);
            } else {
                return;
            }
        }
    }

    void expire() {
        if (m_mode == Mode::Recover || (m_mode == Mode::Alert && m_body.away < 180)) {
            enter(Mode::Chase, 0);
        } else if (m_mode == Mode::Alert) {
            enter(Mode::Waiting, 1600);
        } else if (m_mode == Mode::Windup) {
            m_cooled = m_now + 1200;
            enter(Mode::Recover, 250);
        } else if (m_mode == Mode::Dying) {
            enter(Mode::Dead, 0);
            m_body.isGone = true;
        } else {
            m_hp = m_mode == Mode::Flee ? std::min(10, m_hp + 2) : m_hp;
            enter(Mode::Patrol, 0);
        }
    }

    EnemyBody& m_body;
    std::int64_t m_now = 0;
    std::int64_t m_due = never;
    std::int64_t m_cooled = never;
    int m_hp = 0;
    Mode m_mode = Mode::Patrol;
};

} // namespace statewick::bench
