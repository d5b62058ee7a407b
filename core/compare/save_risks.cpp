#include "core/compare/save_risks.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/compare/behaviour/behaviour.h"
#include "core/compare/save_losses.h"
#include "core/debug/scenario_words.h"
#include "core/runtime/saving/saved_machine.h"
#include "core/verify/hunt/hunter.h"
#include "core/verify/verifier.h"

#include <algorithm>
#include <set>

namespace statewick::inline comparing {
namespace {

/// Saves from games of the old version. Each set of active states comes once before any comes again.
std::vector<std::string> sampleOfSaves(const std::shared_ptr<const Program>& program,
                                       const SearchLimits& limits) {
    constexpr std::size_t mostOfAKind = 8;
    constexpr std::int64_t work = 100'000;
    std::map<std::vector<StateIndex>, std::map<std::string, std::string>> kinds;
    const auto keep = [&](search::TrialGame& game) {
        const Machine& machine = game.machine();
        if (machine.status() != Status::Running) {
            return false;
        }
        std::map<std::string, std::string>& kind = kinds[machine.activeLeaves()];
        // Whether a variable has changed says more than its value does, and the extremes are where guards
        // fail.
        std::string marks;
        for (std::size_t index = 0; index < machine.variables().size() && kind.size() < mostOfAKind;
             ++index) {
            const Definition::Field& field = program->definition().variables[index];
            const Value& value = machine.variables()[index];
            marks += value == field.initialValue() ? 'i'
                     : value == field.min          ? '<'
                     : value == field.max          ? '>'
                     : field.enumeration >= 0      ? value.text().back()
                                                   : '~';
        }
        marks += std::to_string(machine.ongoing().cooldowns.size());
        if (kind.size() < mostOfAKind && !kind.contains(marks)) {
            if (const Result<std::string> save = machine.save()) {
                kind.emplace(marks, *save);
            }
        }
        return false;
    };
    search::Budget budget(limits);
    const abstraction::Skeleton skeleton(program);
    std::vector<search::Hunter::Quarry> quarries{{keep, {}}};
    search::Hunter(skeleton, Machine(program), budget).hunt(quarries, work);
    std::vector<std::string> saves;
    for (std::size_t round = 0; round < mostOfAKind; ++round) {
        for (const auto& [leaves, kind] : kinds) {
            if (round < kind.size()) {
                saves.push_back(std::next(kind.begin(), static_cast<std::ptrdiff_t>(round))->second);
            }
        }
    }
    return saves;
}

/// The verifier plays from the start, so this is the chart with a start that is where the machine stands. The
/// `entry` blocks on the way there are skipped, and the last of them sends again what was on its way.
Definition startingAsIs(const Machine& machine) {
    Definition definition = machine.program().definition();
    definition.variants.clear();
    definition.rules.clear();
    for (std::size_t index = 0; index < definition.variables.size(); ++index) {
        Definition::Field& variable = definition.variables[index];
        variable.value = machine.variables()[index];
        variable.input = variable.input == InputKind::Always ? InputKind::Always : InputKind::None;
    }
    const auto flag = static_cast<std::int32_t>(definition.variables.size());
    definition.variables.push_back(
        {.name = "restoring", .type = Type::Bool, .value = true, .id = "restoring"});
    Node atTheEnd{Op::Block, Type::Bool, 0, {{Op::Assign, Type::Bool, flag, {Node::of(false)}}}};
    for (const EventList* list : {&machine.queue(), &machine.timers()}) {
        for (std::size_t position = 0; position < list->size(); ++position) {
            const Envelope& waiting = (*list)[position];
            if (waiting.event.kind == Event::Kind::Declared && !waiting.isForAnother()) {
                Node& send = atTheEnd.args.emplace_back(Node{
                    Op::Send, Type::Bool, waiting.event.index, {}, Value(std::string(waiting.label.text()))});
                std::ranges::transform(list->params(position), std::back_inserter(send.args), &Node::of);
                send.args.push_back(Node::of(
                    static_cast<std::int32_t>(std::max<std::int64_t>(waiting.due - machine.now(), 1))));
                send.args.emplace_back();
            }
        }
    }
    const std::vector<StateIndex> leaves = machine.activeLeaves();
    definition.states[rootState].initial = leaves;
    for (StateIndex state = rootState + 1; state < definition.tree.size(); ++state) {
        SharedCode& entry = definition.states[state].entry;
        if (machine.isActive(state) && (entry || state == leaves.back())) {
            const Node choice{Op::If,
                              Type::Bool,
                              0,
                              {{Op::Variable, Type::Bool, flag},
                               state == leaves.back() ? atTheEnd : Node{Op::Block},
                               entry ? entry->tree : Node{Op::Block}}};
            entry = std::make_shared<const Code>(
                Code{entry ? entry->text : "", {Op::Block, Type::Bool, 0, {choice}}});
        }
    }
    for (int index = 0; std::cmp_less(index, definition.transitions.size()); ++index) {
        Definition::Transition& transition = definition.transitions[index];
        if (transition.once && machine.ongoing().cooldownOf(machine.program().rationOf(index))) {
            transition.guard = std::make_shared<const Code>(Code{"false", Node::of(false)});
        }
    }
    return definition;
}

/// The ids of the states that a finding is about.
std::set<std::string> idsOfStuck(const Definition& definition, const Finding& finding) {
    std::set<std::string> ids;
    for (const StateIndex state : finding.states) {
        ids.insert(definition.states[state].id);
    }
    return ids;
}

std::string placeOfSave(const Machine& machine) {
    std::vector<std::string> paths;
    for (const StateIndex leaf : machine.activeLeaves()) {
        paths.push_back(machine.program().definition().tree.path(leaf));
    }
    return join(paths, ", ");
}

} // namespace

SaveRisks findSaveRisks(const std::shared_ptr<const Program>& before,
                        const std::shared_ptr<const Program>& after, const SearchLimits& limits) {
    Machine fresh(before);
    if (const std::optional<Error> objection = Machine(after).objectionTo(*fresh.capture())) {
        return {{phrase("every save is refused: {}", objection->message)}};
    }
    SaveRisks risks{listSaveLosses(*before, *after)};
    if (risks.losses.empty() && areBuiltAlike(before, after)) {
        return risks;
    }
    search::Budget budget(limits);
    const auto shareOf = [&](double share) {
        SearchLimits own = limits;
        own.seconds = std::max(0.0, limits.seconds - budget.secondsGone()) * share;
        return own;
    };
    std::optional<std::set<std::set<std::string>>> known;
    const auto isNew = [&](const Definition& definition, const Finding& finding) {
        if (!known) {
            known.emplace();
            for (const Finding& old : verifyChart(before, shareOf(0.25)).findings) {
                known->insert(old.code == FindingCode::Stuck ? idsOfStuck(before->definition(), old)
                                                             : std::set<std::string>());
            }
        }
        return known->insert(idsOfStuck(definition, finding)).second;
    };
    constexpr int mostSaves = 200;
    for (const std::string& save : sampleOfSaves(before, shareOf(0.25))) {
        Machine saved(before);
        Machine restored(after);
        budget.checkLimits();
        if (risks.savesTried == mostSaves || !budget.spend()) {
            break;
        }
        // The way back cannot be made part of a start. The states that it leads to have saves of their own.
        if (!saved.restore(save) || !restored.restore(save) || restored.status() != Status::Running ||
            !readSave(save)->stacks.empty()) {
            continue;
        }
        const auto program = std::make_shared<const Program>(startingAsIs(restored));
        const Verification verdict = verifyChart(program, shareOf(0.1));
        ++risks.savesTried;
        risks.savesUndecided += verdict.neverStuck == Proof::Unproven ? 1 : 0;
        for (const Finding& finding : verdict.findings) {
            if (finding.code == FindingCode::Stuck && isNew(program->definition(), finding)) {
                risks.traps.push_back(
                    {phrase("a save made in {} can get stuck: {}", placeOfSave(saved), finding.message),
                     scenarioLineFor(Input::restore(save)) + '\n'});
            }
        }
    }
    return risks;
}

} // namespace statewick::inline comparing
