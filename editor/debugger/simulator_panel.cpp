#include "editor/debugger/simulator_panel.h"

#include "editor/debugger/clock_bar.h"
#include "editor/debugger/value_input.h"
#include "editor/document/qt_strings.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/flow_layout.h"

#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

#include <algorithm>

namespace statewick {
namespace {

bool listensFor(const Definition::Transition& transition, const Definition::Event& event) {
    return std::ranges::any_of(transition.triggers, [&](const Definition::Trigger& trigger) {
        using Kind = Definition::Trigger::Kind;
        return trigger.kind == Kind::Any ||
               (trigger.kind == Kind::Named && coversEvent(trigger.name, event.name));
    });
}

} // namespace

SimulatorPanel::SimulatorPanel(Simulator& simulator) : m_simulator(simulator), m_scroll(new QScrollArea) {
    m_scroll->setWidgetResizable(true);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new ClockBar(simulator));
    column->addWidget(m_scroll);
    connect(&simulator, &Simulator::started, this, &SimulatorPanel::rebuild);
    connect(&simulator, &Simulator::changed, this, &SimulatorPanel::refresh);
    connect(&simulator, &Simulator::stopped, this, [this] {
        // A field commits when it loses the focus, and there is no machine left to take it.
        for (ValueInput* input : findChildren<ValueInput*>()) {
            input->disconnect(this);
        }
        m_builtFor = nullptr;
    });
}

void SimulatorPanel::rebuild() {
    const Program* program = &m_simulator.simulation().machine().program();
    if (std::exchange(m_builtFor, program) == program) {
        return;
    }
    auto* content = new QWidget;
    m_column = new QVBoxLayout(content);
    m_column->setContentsMargins(12, 0, 12, 12);
    m_column->setSpacing(5);
    addEvents();
    addQueue();
    addQueries();
    addVariables();
    addTimersAndSeed();
    m_column->addStretch();
    m_scroll->setWidget(content);
}

void SimulatorPanel::addHeading(const QString& text) {
    m_column->addSpacing(8);
    m_column->addWidget(plainLabel(text, "heading"));
}

void SimulatorPanel::addEvents() {
    addHeading(tr("Send an event"));
    m_events.assign(definition().events.size(), {});
    auto* plainEvents = new FlowLayout;
    m_column->addLayout(plainEvents);
    for (int index = 0; std::cmp_less(index, m_events.size()); ++index) {
        const Definition::Event& event = definition().events[index];
        if (event.isPrivate) {
            continue;
        }
        auto* button = m_events[index].button = new QPushButton(withoutMnemonics(toQString(event.name)));
        // Always bold, so that a button does not change size, and move its neighbours, when it lights up.
        button->setStyleSheet("QPushButton { font-weight: 600; }");
        button->setAccessibleName(tr("Send %1").arg(toQString(event.name)));
        connect(button, &QPushButton::clicked, this, [this, index] { send(index); });
        if (event.params.empty()) {
            plainEvents->addWidget(button);
            continue;
        }
        auto* ownLine = new FlowLayout;
        m_column->addLayout(ownLine);
        ownLine->addWidget(button);
        for (const Definition::Field& param : event.params) {
            auto* input = new ValueInput(param.name, param.value.value_or(param.initialValue()));
            input->setContentsMargins(12, 0, 0, 0);
            m_column->addWidget(m_events[index].params.emplace_back(input));
        }
    }
    if (std::ranges::all_of(definition().events, &Definition::Event::isPrivate)) {
        m_column->addWidget(plainLabel(tr("This chart takes no events from the game."), "muted"));
    }
}

void SimulatorPanel::addQueue() {
    m_queue = nullptr;
    m_step = nullptr;
    if (definition().pacing == Pacing::Stepped) {
        addHeading(tr("Queue"));
        m_column->addWidget(m_step = new QPushButton(tr("Handle the next event")));
        m_step->setAccessibleName(m_step->text());
        connect(m_step, &QPushButton::clicked, &m_simulator, &Simulator::step);
        m_column->addWidget(m_queue = plainLabel({}, "muted"));
    }
}

void SimulatorPanel::addQueries() {
    const std::vector<Definition::HostFunction>& functions = definition().host;
    if (std::ranges::any_of(functions, [](const auto& function) { return function.result.has_value(); })) {
        addHeading(tr("The game answers"));
    }
    for (int index = 0; std::cmp_less(index, functions.size()); ++index) {
        if (const std::optional<Definition::Field>& result = functions[index].result) {
            const Value declared = result->value.value_or(Value::zero(result->type));
            auto* input =
                new ValueInput(functions[index].name,
                               m_simulator.simulation().stubs().generalAnswer(index).value_or(declared));
            connect(input, &ValueInput::edited, this,
                    [this, index, input] { m_simulator.stub(index, input->value()); });
            m_column->addWidget(input);
        }
    }
}

void SimulatorPanel::addVariables() {
    m_variables.clear();
    if (!definition().variables.empty()) {
        addHeading(tr("Variables"));
    }
    for (const Definition::Field& variable : definition().variables) {
        auto* input = m_variables.emplace_back(new ValueInput(variable.name, variable.initialValue()));
        connect(input, &ValueInput::edited, this,
                [this, input, name = variable.name] { m_simulator.setVariable(name, input->value()); });
        m_column->addWidget(input);
    }
}

void SimulatorPanel::addTimersAndSeed() {
    addHeading(tr("Timers"));
    m_column->addWidget(m_timers = plainLabel({}, "muted"));
    addHeading(tr("Random numbers"));
    auto* seed = new ValueInput(tr("Seed, on restart").toStdString(), m_simulator.seed());
    connect(seed, &ValueInput::edited, this, [this, seed] {
        m_simulator.setSeed(std::max(seed->value().asInt(), 0));
        seed->setValue(m_simulator.seed());
    });
    m_column->addWidget(seed);
}

void SimulatorPanel::send(int index) {
    const Definition::Event& event = definition().events[index];
    std::vector<NamedValue> params;
    for (const ValueInput* input : m_events[index].params) {
        params.push_back({event.params[params.size()].name, input->value()});
    }
    m_simulator.send(event.name, params);
}

void SimulatorPanel::provoke(const Id& id) {
    const Machine& machine = m_simulator.simulation().machine();
    const std::vector<Definition::Transition>& transitions = definition().transitions;
    const auto transition = std::ranges::find(transitions, id, &Definition::Transition::id);
    if (transition == transitions.end()) {
        return;
    }
    for (int event = 0; std::cmp_less(event, m_events.size()); ++event) {
        if (m_events[event].button && listensFor(*transition, definition().events[event])) {
            return send(event);
        }
    }
    for (std::size_t position = 0; position < machine.timers().size(); ++position) {
        const Envelope& timer = machine.timers()[position];
        if (timer.event.kind == Event::Kind::Timer && transitions[timer.event.index].id == id) {
            return m_simulator.wait(timer.due - machine.now());
        }
    }
    const auto isTick = [](const Definition::Trigger& trigger) {
        return trigger.kind == Definition::Trigger::Kind::Tick;
    };
    if (transition->isEventless() || std::ranges::any_of(transition->triggers, isTick)) {
        const std::int64_t period = std::max(definition().tickEvery, 1);
        m_simulator.wait(period - machine.now() % period);
    }
}

QString SimulatorPanel::describePending(const EventList& list, bool showsDue) const {
    constexpr std::size_t mostShown = 6;
    QStringList lines;
    for (std::size_t position = 0; position < std::min(list.size(), mostShown); ++position) {
        const Event event = list[position].event;
        const QString what =
            toQString(event.kind == Event::Kind::Timer
                          ? definition().describe(definition().transitions[event.index])
                          : describeEvent(definition().events[event.index], list.params(position)));
        const std::int64_t left = list[position].due - m_simulator.simulation().machine().now();
        lines.append(showsDue ? tr("In %1: %2").arg(toQString(formatTime(left)), what) : what);
    }
    if (list.size() > mostShown) {
        lines.append(tr("… and %1 more").arg(list.size() - mostShown));
    }
    return lines.isEmpty() ? tr("None") : lines.join('\n');
}

void SimulatorPanel::refresh() {
    const Machine& machine = m_simulator.simulation().machine();
    for (std::size_t event = 0; event < m_events.size(); ++event) {
        const auto listens = [&](const Definition::Transition* transition) {
            return listensFor(*transition, definition().events[event]);
        };
        if (QPushButton* button = m_events[event].button) {
            setStyleFlag(*button, "primary", std::ranges::any_of(m_simulator.liveTransitions(), listens));
        }
    }
    for (std::size_t variable = 0; variable < m_variables.size(); ++variable) {
        m_variables[variable]->setValue(machine.variables()[variable]);
    }
    m_timers->setText(describePending(machine.timers(), true));
    if (m_queue) {
        m_queue->setText(describePending(machine.queue(), false));
        m_step->setEnabled(!machine.queue().empty());
    }
}

} // namespace statewick
