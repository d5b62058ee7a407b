// What a run control does to the machine in focus.
#include "editor/debugger/run_control.h"

#include "editor/widgets/qt_strings.h"

#include <algorithm>

namespace statewick {

QString RunControl::whyNot(const std::string& transition) const {
    return toQString(whyNotTaken(*focus(), transition, [this](int event) { return paramsOf(event); }));
}

std::vector<Value> RunControl::paramsOf(int index) const {
    const Definition::Event& event = focus()->definition().events[index];
    std::vector<Value> values;
    for (const Definition::Field& param : event.params) {
        const auto typed = m_params.find({event.name, param.name});
        const bool suits = typed != m_params.end() && typed->second.type() == param.type;
        values.push_back(suits ? typed->second : param.value.value_or(param.initialValue()));
    }
    return values;
}

void RunControl::send(std::string_view name) {
    const int event = focus() ? focus()->machine().program().findEvent(name) : -1;
    if (event < 0) {
        return;
    }
    Input input = Input::send(std::string(name));
    for (const Value& value : paramsOf(event)) {
        input.arguments.push_back(
            {focus()->definition().events[event].params[input.arguments.size()].name, value});
    }
    perform(input);
}

void RunControl::setParam(const std::string& event, const std::string& param, const Value& value) {
    m_params.insert_or_assign({event, param}, value);
    publish();
}

QString RunControl::provoke(const std::string& id) {
    if (!focus()) {
        return {};
    }
    const Machine& machine = focus()->machine();
    const Definition& definition = focus()->definition();
    const auto found = std::ranges::find(definition.transitions, id, &Definition::Transition::id);
    if (found == definition.transitions.end()) {
        return {};
    }
    const Event trigger =
        triggerOf(machine.program(), static_cast<int>(found - definition.transitions.begin()));
    if (trigger.kind == Event::Kind::Declared && !definition.events[trigger.index].isPrivate) {
        send(definition.events[trigger.index].name);
        return {};
    }
    for (std::size_t position = 0; position < machine.timers().size(); ++position) {
        const Envelope& timer = machine.timers()[position];
        if (timer.event.kind == Event::Kind::Timer && definition.transitions[timer.event.index].id == id) {
            perform(Input::wait(timer.due - focus()->clock()));
            return {};
        }
    }
    if (QString obstacle = whyNot(id); !obstacle.isEmpty()) {
        return obstacle;
    }
    if (trigger.kind > Event::Kind::Tick) {
        return tr("Only the chart itself can set this off.");
    }
    perform(Input::wait(timeToFocusTick()));
    return {};
}

bool RunControl::hasBreakpoint(const Breakpoint& breakpoint) const {
    return std::ranges::count(breakpoints(), breakpoint) > 0;
}

void RunControl::toggleBreakpoint(const Breakpoint& breakpoint) {
    std::vector<Breakpoint> toggled = breakpoints();
    if (std::erase(toggled, breakpoint) == 0) {
        toggled.push_back(breakpoint);
    }
    setBreakpoints(std::move(toggled));
    emit breakpointsChanged();
}

} // namespace statewick
