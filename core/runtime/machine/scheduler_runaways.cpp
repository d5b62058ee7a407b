#include "core/runtime/machine/scheduler.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>

namespace statewick {

bool Scheduler::stopsEventLoop() {
    const std::optional<std::string> loop =
        loopPastLimit(m_progress.eventsAtThisInstant, describeCurrentEvent());
    if (loop) {
        stopRunaway(phrase("runaway: more than 10,000 events at one instant, in the loop {}", *loop));
    }
    return loop.has_value();
}

bool Scheduler::stopsMicrostepLoop() {
    const Definition& definition = m_context.definition;
    const StateIndex source = definition.transitions[m_context.workspace.chosen[0].transition()].source;
    const std::optional<std::string> loop =
        loopPastLimit(m_progress.microsteps, source == rootState ? "*" : definition.tree.path(source));
    if (loop) {
        stopRunaway(phrase("runaway: more than 10,000 microsteps for one event, in the loop {}", *loop));
    }
    return loop.has_value();
}

std::optional<std::string> Scheduler::loopPastLimit(int count, const std::string& name) {
    constexpr std::size_t namesShown = 8;
    std::vector<std::string>& loop = m_context.workspace.loop;
    if (count == nearRunaway + 1) {
        loop.clear();
    }
    if (loop.size() < namesShown && std::ranges::find(loop, name) == loop.end()) {
        loop.push_back(name);
    }
    return count > bounds::runawaySteps ? std::optional(join(loop, " → ")) : std::nullopt;
}

void Scheduler::stopRunaway(std::string message) {
    // The host hears first, so that whatever it sends in answer is dropped too.
    m_context.host.fault({Fault::Kind::Runaway, std::move(message)});
    m_progress.isSettling = false;
    m_progress.eventsAtThisInstant = 0;
    if (Pending* pending = m_state.pending.get()) {
        pending->raised.clear();
        pending->queue.clear();
        pending->deferredCalls.clear();
        pending->timers.eraseIf([this](const Envelope& timer) { return timer.due <= m_state.now; });
    }
    pausesAfterEvent();
}

std::string Scheduler::describeCurrentEvent() const {
    if (m_state.event.kind == Event::Kind::Timer) {
        return m_context.definition.describe(m_context.definition.transitions[m_state.event.index]);
    }
    return std::string(m_context.program.nameOf(m_state.event, m_context.currentParams()).text());
}

} // namespace statewick
