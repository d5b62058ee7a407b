#include "core/scenario/carrying_over.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/enumerations.h"
#include "core/runtime/saving/saved_machine.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

std::string describeConstant(const Definition& definition, const Definition::Constant& constant) {
    std::vector<std::string> texts;
    texts.reserve(constant.values.size());
    for (const Value& value : constant.values) {
        texts.push_back(spellValue(definition, constant, value));
    }
    return constant.isList ? '[' + join(texts, ", ") + ']' : texts.front();
}

void noteNewValues(const Program& before, const Program& after, LogRecorder& log) {
    const auto noteChange = [&log](const std::string& name, const std::string& from, const std::string& to) {
        log.note({LogRow::Detail::Kind::Change, name + ": " + from + " → " + to});
    };
    const auto nameOf = [](const Program& program) {
        return program.variantName().empty() ? phrase("none") : program.variantName();
    };
    if (!before.variantName().empty() && after.variantName().empty() &&
        !after.variant(before.variantName())) {
        log.dropped(
            phrase("the variant {} is gone, so the chart's own values hold", quote(before.variantName())));
    } else if (before.variantName() != after.variantName()) {
        noteChange(phrase("variant"), nameOf(before), nameOf(after));
    }
    for (const Definition::Constant& constant : after.definition().constants) {
        if (const Definition::Constant* old = before.constant(constant.name);
            old && old->values != constant.values) {
            noteChange(constant.name, describeConstant(before.definition(), *old),
                       describeConstant(after.definition(), constant));
        }
    }
}

/// A restore starts every task again, but to a designer one that the edit has not touched goes on.
void noteTasks(const Machine& older, const Definition& after, LogRecorder& log) {
    const Definition& before = older.program().definition();
    std::vector<StateIndex> carried;
    for (const Ongoing::Task& task : older.ongoing().tasks) {
        const Definition::State& old = before.states[task.state];
        const auto state = std::ranges::find(after.states, old.id, &Definition::State::id);
        if (state != after.states.end() && state->task && state->task->text == old.task->text) {
            carried.push_back(static_cast<StateIndex>(state - after.states.begin()));
        } else {
            log.noteTaskCancelled(before.host[before.taskOf(task.state)].name);
        }
    }
    log.passOverStartsOf(std::move(carried));
}

} // namespace

std::shared_ptr<const Program> inVariantIfAny(const std::shared_ptr<const Program>& program,
                                              const std::string& variant) {
    if (variant.empty()) {
        return program;
    }
    const Result<std::shared_ptr<const Program>> found = program->variant(variant);
    return found ? *found : program;
}

std::optional<Error> carryOver(Machine& newer, const Machine& older, Stubs& stubs, LogRecorder* log) {
    const std::vector<std::string> lostAnswers = stubs.carryOver(older.program(), newer.program());
    if (log) {
        log->beginRowWithStates(phrase("chart edited"));
        noteNewValues(older.program(), newer.program(), *log);
        std::ranges::for_each(lostAnswers, [log](const std::string& loss) { log->dropped(loss); });
        noteTasks(older, newer.program().definition(), *log);
    }
    Result<SavedMachine> saved = older.capture();
    if (!saved) {
        return saved.error();
    }
    saved->chartId = newer.program().definition().id;
    // A save has only the clocks that its chart reads, but a watch or the edited chart may read any.
    for (const Ongoing::Clock& clock : older.ongoing().clocks) {
        if (const Definition::State& state = older.program().definition().states[clock.state];
            !state.isTimed) {
            saved->clocks.push_back({state.id, older.now() - clock.since});
        }
    }
    const Result<Machine::Losses> losses = newer.restore(*saved);
    if (log) {
        log->passOverStartsOf({});
    }
    return losses ? std::nullopt : std::optional(losses.error());
}

} // namespace statewick::inline analysis
