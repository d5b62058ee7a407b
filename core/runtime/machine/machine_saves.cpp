// The part of Machine that saves, restores and reloads.
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/machine/machine.h"
#include "core/runtime/machine/scheduler.h"
#include "core/runtime/saving/save_capture.h"
#include "core/runtime/saving/save_fitting.h"

#include <algorithm>

namespace statewick {
namespace {

void completeRestore(const StepContext& context, const Restarts& restarts) {
    Scheduler scheduler(context);
    scheduler.completeRestore(restarts);
    scheduler.run();
}

} // namespace

Result<SavedMachine> Machine::capture() const {
    if (mustQueueCalls()) {
        return Error{phrase("a machine cannot be saved in the middle of a step; wait until it is at rest")};
    }
    return captureSave(*m_program, m_state);
}

Result<std::string> Machine::save() const {
    const Result<SavedMachine> saved = capture();
    return saved ? Result<std::string>(writeSave(*saved)) : saved.error();
}

Result<Machine::Losses> Machine::restore(std::string_view save) {
    const Result<SavedMachine> saved = readSave(save);
    return saved ? restore(*saved) : saved.error();
}

std::optional<Error> Machine::objectionTo(const SavedMachine& saved) const {
    const Definition& definition = m_program->definition();
    if (saved.chartId != definition.id) {
        return Error{phrase(
            "this is a save of another chart, {} with the id {}, and not of {} with the id {}; "
            "restore it to a machine of its own chart",
            quote(saved.chartName), quote(saved.chartId), quote(definition.name), quote(definition.id))};
    }
    if (m_state.progress.isInCall) {
        return Error{
            phrase("a machine cannot be restored from inside a callback; wait until the call returns")};
    }
    return std::nullopt;
}

Result<Machine::Losses> Machine::restore(const SavedMachine& saved) {
    const std::optional<Error> objection = objectionTo(saved);
    return objection ? Result<Losses>(*objection) : takeOver(saved);
}

Result<Machine::Losses> Machine::takeOverFrom(const Machine& older) {
    Result<SavedMachine> saved = older.capture();
    if (saved && older.ongoing().lastTask > ongoing().lastTask) {
        // The game may still hold the older machine's tasks.
        m_state.editOngoing().lastTask = older.ongoing().lastTask;
    }
    if (!saved) {
        return saved.error();
    }
    saved->chartId = m_program->definition().id;
    return restore(*saved);
}

Result<Machine::Losses> Machine::takeOver(const SavedMachine& saved) {
    FittedSave fitted = fitSave(saved, *m_program, m_observer && m_observer->timesEveryState);
    replaceState(std::move(fitted.state));
    if (m_observer) {
        std::ranges::for_each(fitted.losses, [this](const std::string& loss) { m_observer->dropped(loss); });
    }
    if (status() == Status::Running) {
        completeRestore({*m_program, m_state, m_host, m_observer}, fitted.restarts);
    }
    return std::move(fitted.losses);
}

Result<Machine::Losses> Machine::standAt(const SavedMachine& saved) {
    if (std::optional<Error> objection = objectionTo(saved)) {
        return *objection;
    }
    FittedSave fitted = fitSave(saved, *m_program, m_observer && m_observer->timesEveryState);
    Ongoing& running = fitted.state.editOngoing();
    running.lastTask = ongoing().lastTask;
    for (const StateIndex state : std::exchange(fitted.restarts.tasks, {})) {
        running.tasks.push_back({state, ++running.lastTask});
    }
    m_state = std::move(fitted.state);
    if (m_observer) {
        std::ranges::for_each(fitted.losses, [this](const std::string& loss) { m_observer->dropped(loss); });
    }
    // Completing would also try a choice at which the saved machine was stuck.
    const auto isChoice = [this](StateIndex leaf) {
        return m_program->definition().kindOf(leaf) == StateKind::Choice;
    };
    const bool isStuck = fitted.losses.empty() && fitted.restarts.timers.empty() &&
                         std::ranges::any_of(activeLeaves(), isChoice);
    if (status() == Status::Running && !isStuck) {
        completeRestore({*m_program, m_state, m_host, m_observer}, fitted.restarts);
    }
    return std::move(fitted.losses);
}

std::function<void()> Machine::beginReload(std::shared_ptr<const Program> newer, Losses& losses) {
    FittedSave fitted =
        fitSave(captureSave(*m_program, m_state), *newer, m_observer && m_observer->timesEveryState);
    std::ranges::move(fitted.losses, std::back_inserter(losses));
    std::vector<std::pair<TaskId, int>> cancelled;
    for (const Ongoing::Task& task : ongoing().tasks) {
        const Definition::State& old = m_program->definition().states[task.state];
        const auto same = std::ranges::find_if(fitted.restarts.tasks, [&](StateIndex state) {
            const Definition::State& each = newer->definition().states[state];
            return each.id == old.id && each.task->text == old.task->text;
        });
        if (same == fitted.restarts.tasks.end()) {
            cancelled.emplace(cancelled.begin(), task.id, m_program->definition().taskOf(task.state));
        } else {
            fitted.state.editOngoing().tasks.push_back({*same, task.id});
            fitted.restarts.tasks.erase(same);
        }
    }
    if (ongoing().lastTask > 0) {
        fitted.state.editOngoing().lastTask = ongoing().lastTask;
    }
    fitted.state.moves = m_state.moves;
    m_state = std::move(fitted.state);
    m_program = std::move(newer);
    m_state.progress.isInCall = true;
    return [this, cancelled, restarts = std::move(fitted.restarts)] {
        for (const auto& [task, function] : m_host ? cancelled : decltype(cancelled)()) {
            m_host->cancelTask(task, function);
        }
        m_state.progress.isInCall = false;
        if (status() == Status::Running) {
            completeRestore({*m_program, m_state, m_host, m_observer}, restarts);
        }
    };
}

} // namespace statewick
