#include "core/verify/abstraction/skeleton.h"

namespace statewick::abstraction {
namespace {

Definition withoutCode(const Definition& chart, std::vector<Skeleton::Piece>& pieces) {
    using Kind = Skeleton::Piece::Kind;
    const auto replace = [&pieces](SharedCode& code, Kind kind, int transition = -1, bool isNeeded = false) {
        if (code || isNeeded) {
            const Node call{kind == Kind::Block ? Op::Command : Op::Query,
                            kind < Kind::Delay ? Type::Bool : Type::Int, static_cast<int>(pieces.size())};
            pieces.push_back({kind, code ? &code->tree : nullptr, transition});
            code = std::make_shared<Code>(Code{{}, call});
        }
    };
    Definition bare = chart;
    // The host keeps the queue and the clock, so a call is one macrostep.
    bare.pacing = Pacing::Stepped;
    bare.tickEvery = 0;
    bare.variables = {};
    bare.guards = bare.actions = {};
    bare.rules = {};
    bare.alarms = {};
    bare.variants = {};
    // An event's one param says where the host has put its real ones.
    bare.params = {{"params"}};
    for (Definition::Event& event : bare.events) {
        event.params = bare.params;
    }
    for (Definition::State& state : bare.states) {
        for (SharedCode* block : {&state.entry, &state.exit, &state.tick, &state.task}) {
            replace(*block, Kind::Block);
        }
        replace(state.leaveIf, Kind::Condition);
        state.isTimed = false;
    }
    int index = 0;
    for (Definition::Transition& transition : bare.transitions) {
        replace(transition.guard, Kind::Guard, index, transition.isRationed());
        replace(transition.action, Kind::Block, index);
        replace(transition.after, Kind::Delay, index);
        replace(transition.weight, Kind::Weight, index++);
        transition.cooldown = nullptr;
        transition.once = false;
    }
    bare.host.clear();
    for (const Skeleton::Piece& piece : pieces) {
        bare.host.push_back({std::to_string(bare.host.size()),
                             {},
                             Definition::Field{{}, piece.kind < Kind::Delay ? Type::Bool : Type::Int}});
    }
    // An undeclared event carries its name, for which there must be room.
    bare.events.push_back({"@room", bare.params, true});
    return bare;
}

} // namespace

std::vector<const Node*> conditionsOfRules(const Definition& definition) {
    std::vector<const Node*> conditions;
    for (const Definition::Rule& rule : definition.rules) {
        if (rule.condition) {
            conditions.push_back(&rule.condition->tree);
        }
    }
    return conditions;
}

Skeleton::Skeleton(std::shared_ptr<const Program> chart)
    : original(std::move(chart)), definition(original->definition()),
      cone(search::findConeOfInfluence(*original, conditionsOfRules(definition))),
      ticking(!cone.noticesTicks         ? search::Ticking::Unnoticed
              : definition.tickEvery > 0 ? search::Ticking::Periodic
                                         : search::Ticking::AfterEachWait),
      ranges(*original, cone.knowsSelf), program(std::make_unique<Program>(withoutCode(definition, pieces))) {
    const search::InputAlphabet alphabet(*original, cone, original->defaultSelf());
    for (const search::InputEvent& input : alphabet.events()) {
        GameEvent& sent =
            gameEvents.emplace_back(input.event < 0 ? GameEvent{{Event::Kind::Undeclared}, {input.name}}
                                                    : GameEvent{{Event::Kind::Declared, input.event}, {0}});
        for (const Definition::Transition& transition : definition.transitions) {
            if (original->listensTo(transition, sent.event, sent.params)) {
                sent.listeners.push_back(transition.source);
            }
        }
        sent.isAlwaysNoticed = cone.eventlessReadsEvent ||
                               std::ranges::count(definition.rules, input.name, &Definition::Rule::event) > 0;
    }
    for (const Definition::Transition& transition : definition.transitions) {
        const Interval delay =
            transition.after && !transition.repeats ? ranges.of(transition.after->tree) : Interval{0, 1};
        fixedDelays.push_back(delay.isPoint() ? std::optional(std::max(delay.low, 0.0)) : std::nullopt);
    }
}

bool Skeleton::comesBefore(int first, int second) const {
    return definition.transitions[first].source == definition.transitions[second].source &&
           fixedDelays[first] && fixedDelays[second] &&
           std::pair(fixedDelays[first], first) < std::pair(fixedDelays[second], second);
}

} // namespace statewick::abstraction
