#include "core/scenario/stand_in/joint.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// Whether code can give another result although the machine has taken no step.
bool changesByItself(const Definition& definition, const SharedCode& code) {
    bool changes = false;
    if (code) {
        forEachNode(code->tree, [&](const Node& node) {
            changes =
                changes || node.op == Op::Query || node.op == Op::Guard || node.op == Op::Elapsed ||
                node.op == Op::Random || node.op == Op::Chance || node.op == Op::Param ||
                (node.op >= Op::EventName && node.op <= Op::EventDt) ||
                (node.op == Op::Variable && definition.variables[node.index].input == InputKind::Always);
        });
    }
    return changes;
}

/// Whether it has no `tickEvery`, and a tick can make a difference to it.
bool needsFrames(const Definition& definition) {
    const auto waitsForTicks = [&](const Definition::Transition& transition) {
        return std::ranges::count(transition.triggers, Definition::Trigger::Kind::Tick,
                                  &Definition::Trigger::kind) > 0 ||
               (transition.isEventless() && definition.kindOf(transition.source) != StateKind::Choice &&
                changesByItself(definition, transition.guard));
    };
    const auto usesTicks = [&](const Definition::State& state) {
        return state.tick || changesByItself(definition, state.leaveIf);
    };
    return definition.tickEvery == 0 && (definition.pacing == Pacing::Stepped ||
                                         std::ranges::any_of(definition.transitions, waitsForTicks) ||
                                         std::ranges::any_of(definition.states, usesTicks));
}

void addTiming(Joint& joint, const StandInPlan::Task& written, int function, const FormulaNames& names) {
    Result<Formula, CodeError> takes =
        compileFormula(written.takes, Type::Int, phrase("how long it takes, such as 2s,"), names);
    Result<Formula, CodeError> fails = compileFormula(written.fails.empty() ? "false" : written.fails,
                                                      Type::Bool, phrase("whether it fails"), names);
    if (fails && !written.fails.empty() && !names.task->canFail) {
        fails = CodeError{CodeError::Kind::Type,
                          phrase("the chart says that this task cannot fail; leave 'fails' out"),
                          {}};
    }
    if (!takes || !fails) {
        joint.mistakes.push_back(
            {written.name, takes ? "fails" : "takes", takes ? fails.error() : takes.error()});
        return;
    }
    joint.asksForElapsed = joint.asksForElapsed || takes->asksForElapsed() || fails->asksForElapsed();
    joint.tasks[function] = {std::move(*takes), std::move(*fails)};
}

} // namespace

Joint jointOf(const StandInPlan& plan, const Program& chart) {
    const Definition& own = chart.definition();
    const Definition* game = plan.game ? &plan.game->definition() : nullptr;
    Joint joint{partnershipOf(own, game), game ? partnershipOf(*game, &own) : Partnership()};
    joint.chartNeedsFrames = needsFrames(own);
    joint.gameNeedsFrames = game && needsFrames(*game);
    joint.tasks.resize(own.host.size());
    for (const StandInPlan::Task& written : plan.tasks) {
        if (const int function = chart.findHostFunction(written.name);
            function >= 0 && own.host[function].isTask) {
            addTiming(joint, written, function, {own, game, &own.host[function]});
        }
    }
    return joint;
}

std::string whatComesOfLone(const Definition::HostFunction& function) {
    if (function.isTask) {
        return phrase("nothing ends the task {}", quote(function.name));
    }
    if (!function.result) {
        return phrase("{} has no partner, so it does nothing", quote(function.name));
    }
    return phrase("{} has no partner, so it answers {}", quote(function.name),
                  toLiteral(function.result->value.value_or(Value::zero(function.result->type))));
}

std::vector<std::string> loneNamesOf(const Joint& joint, const Definition& chart, const Definition* game) {
    std::vector<std::string> sentences;
    for (int index = 0; std::cmp_less(index, chart.host.size()); ++index) {
        if (chart.host[index].isTask ? !joint.tasks[index] : !joint.ofChart.hasPartner(index)) {
            sentences.push_back(whatComesOfLone(chart.host[index]));
        }
    }
    for (int index = 0; game && std::cmp_less(index, game->host.size()); ++index) {
        if (game->host[index].isTask || !joint.ofGame.hasPartner(index)) {
            sentences.push_back(phrase("in the stand-in, {}", whatComesOfLone(game->host[index])));
        }
    }
    return sentences;
}

} // namespace statewick::inline analysis
