#include "tests/bench/pumped_instance.h"

#include <QAbstractTransition>
#include <QStateMachine>

namespace statewick::bench {
namespace {

using Condition = bool (*)(const Variables&);
using Effect = void (*)(Variables&);

QEvent::Type typeOfEvent(int event) {
    return static_cast<QEvent::Type>(QEvent::User + event);
}

// Virtual functions are the fastest way into QStateMachine: signals would cost more.

class StateWithEntry : public QState {
public:
    StateWithEntry(QState* parent, Variables& variables, Effect entry)
        : QState(parent), m_variables(variables), m_entry(entry) {}

private:
    void onEntry(QEvent* /*event*/) override {
        if (m_entry) {
            m_entry(m_variables);
        }
    }

    Variables& m_variables;
    Effect m_entry;
};

class GuardedTransition : public QAbstractTransition {
public:
    GuardedTransition(Variables& variables, int event, Condition guard, Effect action)
        : m_variables(variables), m_type(typeOfEvent(event)), m_guard(guard), m_action(action) {}

private:
    bool eventTest(QEvent* event) override {
        return event->type() == m_type && (!m_guard || m_guard(m_variables));
    }
    void onTransition(QEvent* /*event*/) override {
        if (m_action) {
            m_action(m_variables);
        }
    }

    Variables& m_variables;
    QEvent::Type m_type;
    Condition m_guard;
    Effect m_action;
};

class BuiltStateMachine : public PumpedInstance {
public:
    BuiltStateMachine(Workload workload, int batch) : PumpedInstance(batch) {
        if (workload == Workload::Ring) {
            buildRing();
        } else {
            QState* regions = add(&m_machine, nullptr);
            regions->setChildMode(QState::ParallelStates);
            buildBrain(regions);
            buildBody(regions);
        }
        m_machine.start();
        pump();
    }

    int checksum() const override { return m_variables.sum; }

private:
    void post(int event) override { m_machine.postEvent(new QEvent(typeOfEvent(event))); }

    QState* add(QState* parent, Effect entry) {
        auto* state = new StateWithEntry(parent, m_variables, entry);
        if (parent->childMode() == QState::ExclusiveStates && !parent->initialState()) {
            parent->setInitialState(state);
        }
        return state;
    }

    void link(QState* source, int event, QState* target, Condition guard = nullptr, Effect action = nullptr) {
        auto* transition = new GuardedTransition(m_variables, event, guard, action);
        transition->setTargetState(target);
        source->addTransition(transition);
    }

    void buildRing() {
        std::array<QState*, 10> states{};
        for (QState*& state : states) {
            state = add(&m_machine, [](Variables& v) { v.sum += 1; });
        }
        for (std::size_t index = 0; index < states.size(); ++index) {
            link(states[index], 0, states[(index + 1) % states.size()]);
        }
    }

    void buildBrain(QState* regions) {
        QState* brain = add(regions, nullptr);
        QState* calm = add(brain, [](Variables& v) { v.mix(1); });
        QState* idle = add(calm, [](Variables& v) { v.mix(2); });
        QState* patrol = add(calm, [](Variables& v) { v.mix(3); });
        QState* look = add(calm, [](Variables& v) { v.mix(4); });
        QState* combat = add(brain, [](Variables& v) { v.mix(5); });
        QState* chase = add(combat, [](Variables& v) { v.mix(6); });
        QState* attack = add(combat, [](Variables& v) { v.mix(7); });
        QState* flee = add(combat, [](Variables& v) { v.mix(8); });
        QState* down = add(brain, [](Variables& v) { v.mix(9); });

        link(
            idle, Pulse, nullptr, [](const Variables& v) { return v.alert > 0; },
            [](Variables& v) { v.alert -= 1; });
        link(idle, Pulse, patrol);
        link(patrol, Rest, idle);
        link(idle, Noise, look, nullptr, [](Variables& v) { v.alert += 1; });
        link(patrol, Noise, look, nullptr, [](Variables& v) { v.alert += 1; });
        link(look, Noise, chase, [](const Variables& v) { return v.alert >= 3; });
        link(look, Noise, nullptr, nullptr, [](Variables& v) { v.alert += 1; });
        link(look, Pulse, patrol);
        link(
            calm, See, combat, [](const Variables& v) { return v.hp > 3 && v.ammo > 0; },
            [](Variables& v) { v.alert = 4; });
        link(calm, See, flee);
        link(
            calm, Hit, combat, [](const Variables& v) { return v.hp > 2; }, [](Variables& v) { v.hp -= 2; });
        link(calm, Hit, down, nullptr, [](Variables& v) { v.hp = 0; });
        link(
            calm, Heal, nullptr, [](const Variables& v) { return v.hp < 10; },
            [](Variables& v) {
                v.hp += 1;
                v.ammo = 6;
            });
        link(
            chase, Pulse, attack, [](const Variables& v) { return v.ammo > 0; },
            [](Variables& v) { v.ammo -= 1; });
        link(chase, Pulse, flee);
        link(
            chase, See, attack, [](const Variables& v) { return v.ammo > 0; },
            [](Variables& v) { v.ammo -= 1; });
        link(
            attack, Pulse, nullptr, [](const Variables& v) { return v.ammo > 1; },
            [](Variables& v) { v.ammo -= 2; });
        link(attack, Pulse, chase);
        link(attack, Move, chase);
        link(
            attack, Hit, flee, [](const Variables& v) { return v.hp > 2 && v.hp < 6; },
            [](Variables& v) { v.hp -= 2; });
        link(
            flee, Heal, chase, [](const Variables& v) { return v.hp < 8; },
            [](Variables& v) {
                v.hp += 3;
                v.ammo = 6;
            });
        link(flee, Rest, calm, nullptr, [](Variables& v) { v.alert = 1; });
        link(
            combat, Hit, nullptr, [](const Variables& v) { return v.hp > 2; },
            [](Variables& v) { v.hp -= 2; });
        link(combat, Hit, down, nullptr, [](Variables& v) { v.hp = 0; });
        link(combat, Lose, look, nullptr, [](Variables& v) { v.alert = 2; });
        link(down, Heal, calm, nullptr, [](Variables& v) {
            v.hp = 10;
            v.ammo = 6;
            v.alert = 0;
        });
    }

    void buildBody(QState* regions) {
        QState* body = add(regions, nullptr);
        QState* still = add(body, [](Variables& v) { v.mix(10); });
        QState* stand = add(still, [](Variables& v) { v.mix(11); });
        QState* crouch = add(still, [](Variables& v) { v.mix(12); });
        QState* moving = add(body, [](Variables& v) { v.mix(13); });
        QState* walk = add(moving, [](Variables& v) { v.mix(14); });
        QState* run = add(moving, [](Variables& v) { v.mix(15); });

        link(stand, Noise, crouch);
        link(crouch, Lose, stand);
        link(still, Move, run, [](const Variables& v) { return v.stamina > 4 && v.alert > 1; });
        link(still, Move, moving, [](const Variables& v) { return v.stamina > 0; });
        link(
            still, Pulse, nullptr, [](const Variables& v) { return v.stamina < 8; },
            [](Variables& v) { v.stamina += 2; });
        link(walk, See, run, [](const Variables& v) { return v.stamina > 2; });
        link(
            run, Pulse, nullptr, [](const Variables& v) { return v.stamina > 2; },
            [](Variables& v) { v.stamina -= 2; });
        link(run, Pulse, walk);
        link(
            moving, Pulse, nullptr, [](const Variables& v) { return v.stamina > 0; },
            [](Variables& v) { v.stamina -= 1; });
        link(moving, Pulse, still);
        link(moving, Rest, still);
        link(moving, Hit, crouch);
    }

    Variables m_variables;
    QStateMachine m_machine;
};

} // namespace

Contender stateMachineContender(Workload workload, int batch) {
    return {"QStateMachine, " + std::to_string(batch) + " a pump",
            [=] { return std::make_unique<BuiltStateMachine>(workload, batch); }, true};
}

} // namespace statewick::bench
