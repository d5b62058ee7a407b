#include "tests/bench/workloads.h"

// What a programmer would write without any library: the floor that no interpreter can reach.

namespace statewick::bench {
namespace {

class PlainRing : public Instance {
public:
    void feed(std::span<const std::uint8_t> events) override {
        for (const int event : events) {
            if (event == 0) {
                m_state = m_state == 9 ? 0 : m_state + 1;
                m_sum = m_sum + 1;
            }
        }
    }
    int checksum() const override { return m_sum; }

private:
    // Volatile, or the compiler would add the events up instead of handling them.
    volatile int m_state = 0;
    volatile int m_sum = 1;
};

class PlainNpc : public Instance, private Variables {
public:
    PlainNpc() {
        for (const State state : {Calm, Idle, Still, Stand}) {
            mix(state);
        }
    }

    void feed(std::span<const std::uint8_t> events) override {
        for (const int event : events) {
            // The body's guard must see `alert` as it was before the brain's action.
            const bool wasAlarmed = alert > 1;
            if (m_brain < Combat) {
                whileCalm(event);
            } else if (m_brain < Down) {
                whileInCombat(event);
            } else if (event == Heal) {
                hp = 10;
                ammo = 6;
                alert = 0;
                think(Idle);
            }
            if (m_body < Moving) {
                whileStill(event, wasAlarmed);
            } else {
                whileMoving(event);
            }
        }
    }
    int checksum() const override { return sum; }

private:
    /// Each is the number that it mixes in.
    enum State {
        Calm = 1,
        Idle,
        Patrol,
        Look,
        Combat,
        Chase,
        Attack,
        Flee,
        Down,
        Still,
        Stand,
        Crouch,
        Moving,
        Walk,
        Run
    };

    void think(State leaf) {
        if (leaf < Combat && m_brain > Combat) {
            mix(Calm);
        } else if (leaf > Combat && leaf < Down && m_brain < Combat) {
            mix(Combat);
        }
        m_brain = leaf;
        mix(leaf);
    }

    void pose(State leaf) {
        if ((leaf < Moving) != (m_body < Moving)) {
            mix(leaf < Moving ? Still : Moving);
        }
        m_body = leaf;
        mix(leaf);
    }

    void whileCalm(int event) {
        switch (event) {
        case Pulse:
            if (m_brain == Idle && alert > 0) {
                alert -= 1;
            } else if (m_brain != Patrol) {
                think(Patrol);
            }
            break;
        case Noise:
            if (m_brain == Look && alert >= 3) {
                return think(Chase);
            }
            alert += 1;
            if (m_brain != Look) {
                think(Look);
            }
            break;
        case See:
            if (hp > 3 && ammo > 0) {
                alert = 4;
                return think(Chase);
            }
            return think(Flee);
        case Hit:
            hp = hp > 2 ? hp - 2 : 0;
            return think(hp > 0 ? Chase : Down);
        case Heal:
            if (hp < 10) {
                hp += 1;
                ammo = 6;
            }
            break;
        default:
            if (event == Rest && m_brain == Patrol) {
                think(Idle);
            }
        }
    }

    void whileInCombat(int event) {
        if (event == Hit) {
            const bool flees = m_brain == Attack && hp < 6;
            hp = hp > 2 ? hp - 2 : 0;
            if (hp == 0 || flees) {
                think(hp == 0 ? Down : Flee);
            }
        } else if (event == Lose) {
            alert = 2;
            think(Look);
        } else if (m_brain == Chase && (event == Pulse || event == See) && ammo > 0) {
            ammo -= 1;
            think(Attack);
        } else if (m_brain == Chase && event == Pulse) {
            think(Flee);
        } else if (m_brain == Attack && event == Pulse && ammo > 1) {
            ammo -= 2;
        } else if (m_brain == Attack && (event == Pulse || event == Move)) {
            think(Chase);
        } else if (m_brain == Flee && event == Heal && hp < 8) {
            hp += 3;
            ammo = 6;
            think(Chase);
        } else if (m_brain == Flee && event == Rest) {
            alert = 1;
            think(Idle);
        }
    }

    void whileStill(int event, bool wasAlarmed) {
        if (event == (m_body == Stand ? Noise : Lose)) {
            pose(m_body == Stand ? Crouch : Stand);
        } else if (event == Move && stamina > 0) {
            pose(stamina > 4 && wasAlarmed ? Run : Walk);
        } else if (event == Pulse && stamina < 8) {
            stamina += 2;
        }
    }

    void whileMoving(int event) {
        const int effort = m_body == Run ? 2 : 1;
        if (event == Pulse && stamina > (m_body == Run ? 2 : 0)) {
            stamina -= effort;
        } else if (event == Pulse) {
            pose(m_body == Run ? Walk : Stand);
        } else if (event == See && m_body == Walk && stamina > 2) {
            pose(Run);
        } else if (event == Rest || event == Hit) {
            pose(event == Rest ? Stand : Crouch);
        }
    }

    State m_brain = Idle;
    State m_body = Stand;
};

} // namespace

Contender switchContender(Workload workload) {
    const auto start = [workload]() -> std::unique_ptr<Instance> {
        if (workload == Workload::Ring) {
            return std::make_unique<PlainRing>();
        }
        return std::make_unique<PlainNpc>();
    };
    return {"Plain C++", start};
}

} // namespace statewick::bench
