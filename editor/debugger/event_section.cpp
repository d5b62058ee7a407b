#include "editor/debugger/event_keys.h"
#include "editor/debugger/run_section.h"
#include "editor/debugger/run_sections.h"
#include "editor/debugger/value_fields.h"
#include "editor/inspector/value_input.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/flow_layout.h"
#include "editor/widgets/qt_strings.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include <algorithm>

namespace statewick {
namespace {

class EventSection : public RunSection {
    Q_DECLARE_TR_FUNCTIONS(EventSection)

public:
    EventSection(RunControl& owner, EventKeys& keys) : RunSection(owner), m_keys(keys) {
        connect(&keys, &EventKeys::changed, this, &EventSection::rebuild);
    }

private:
    void build() override {
        m_buttons.assign(definition().events.size(), nullptr);
        if (std::ranges::all_of(definition().events, &Definition::Event::isPrivate)) {
            addHeading(tr("Send an event"));
            column().addWidget(plainLabel(tr("This chart takes no events from the game."), "muted"));
            return;
        }
        QToolButton* bind = iconButton("keyboard", tr("Bind keys to events"));
        // Queued, because each key that is bound replaces this button.
        connect(
            bind, &QToolButton::clicked, this, [this] { m_keys.showDialog(*window()); },
            Qt::QueuedConnection);
        addHeading(tr("Send an event"), bind);
        auto* plainEvents = new FlowLayout;
        column().addLayout(plainEvents);
        for (int index = 0; std::cmp_less(index, m_buttons.size()); ++index) {
            const Definition::Event& event = definition().events[index];
            if (event.isPrivate) {
                continue;
            }
            m_buttons[index] = makeButton(event.name);
            if (event.params.empty()) {
                plainEvents->addWidget(m_buttons[index]);
            } else {
                addWithParams(index);
            }
        }
    }

    QPushButton* makeButton(const std::string& name) {
        const QString key = m_keys.keyNameOf(name);
        auto* button =
            new QPushButton(withoutMnemonics(toQString(name) + (key.isEmpty() ? "" : "  [" + key + ']')));
        // Always bold, so that a button does not change size, and move its neighbours, when it lights up.
        button->setStyleSheet("QPushButton { font-weight: 600; }");
        button->setAccessibleName(tr("Send %1").arg(toQString(name)));
        connect(button, &QPushButton::clicked, this, [this, name] { simulator().send(name); });
        return button;
    }

    void addWithParams(int index) {
        auto* ownLine = new FlowLayout;
        column().addLayout(ownLine);
        ownLine->addWidget(m_buttons[index]);
        const Definition::Event& event = definition().events[index];
        const std::vector<Value> values = simulator().paramsOf(index);
        for (std::size_t position = 0; position < values.size(); ++position) {
            auto* input = makeInputFor(definition(), event.params[position], event.params[position].name,
                                       values[position]);
            input->setContentsMargins(12, 0, 0, 0);
            connect(input, &ValueInput::edited, this,
                    [this, input, name = event.name, param = event.params[position].name] {
                        simulator().setParam(name, param, input->value());
                    });
            column().addWidget(input);
        }
    }

    void refresh() override {
        for (int event = 0; std::cmp_less(event, m_buttons.size()); ++event) {
            if (m_buttons[event]) {
                setStyleFlag(*m_buttons[event], "primary",
                             std::ranges::binary_search(simulator().enabledSet().events, event));
            }
        }
    }

    EventKeys& m_keys;
    /// One per event; that of a private one is null.
    std::vector<QPushButton*> m_buttons;
};

} // namespace

QWidget* makeEventSection(RunControl& simulator, EventKeys& keys) {
    return new EventSection(simulator, keys);
}

} // namespace statewick
