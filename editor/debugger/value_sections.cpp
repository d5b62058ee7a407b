#include "editor/debugger/run_section.h"
#include "editor/debugger/run_sections.h"
#include "editor/debugger/value_fields.h"
#include "editor/inspector/value_input.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include <algorithm>

namespace statewick {
namespace {

class ValueSection : public RunSection {
    Q_DECLARE_TR_FUNCTIONS(ValueSection)

public:
    using RunSection::RunSection;

private:
    void build() override {
        m_answers.clear();
        for (int index = 0; std::cmp_less(index, definition().host.size()); ++index) {
            if (definition().host[index].result && focus().needsStub(index)) {
                addQuery(index);
            }
        }
        m_unasked = simulator().watched() && !m_answers.empty() ? plainLabel({}, "muted") : nullptr;
        if (m_unasked) {
            column().addWidget(m_unasked);
        }
        m_variables.clear();
        if (!definition().variables.empty()) {
            addHeading(tr("Variables"));
        }
        for (const Definition::Field& variable : definition().variables) {
            auto* input = m_variables.emplace_back(
                makeInputFor(definition(), variable, variable.name, variable.initialValue()));
            connect(input, &ValueInput::edited, this, [this, input, name = variable.name] {
                simulator().perform(Input::set(name, input->value()));
                letGoOf(*input);
            });
            column().addWidget(input);
        }
    }

    void addQuery(int index) {
        if (m_answers.empty()) {
            addHeading(tr("The game answers"));
        }
        const std::string& name = definition().host[index].name;
        auto* input = makeInputFor(definition(), *definition().host[index].result, name, answerTo(index));
        connect(input, &ValueInput::edited, this, [this, name, input] {
            simulator().stub(name, input->value());
            letGoOf(*input);
        });
        QToolButton* lift = nullptr;
        if (simulator().watched()) {
            input->setToolTip(
                plainToolTip(tr("What the game answered last. Give another answer to override it.")));
            lift = iconButton("close", tr("Stop overriding %1").arg(toQString(name)));
            lift->setIconSize({14, 14});
            connect(lift, &QToolButton::clicked, this, [this, name] {
                simulator().watched()->setOverride(name, std::nullopt);
                refresh();
            });
            static_cast<QBoxLayout*>(input->layout())->insertWidget(1, lift);
        }
        column().addWidget(input);
        m_answers.push_back({index, input, lift});
    }

    /// A game's values change under the cursor, so a field that has the focus stands still until it is
    /// edited.
    bool isHeld(const ValueInput& input) const {
        return simulator().watched() && input.isAncestorOf(QApplication::focusWidget());
    }

    void letGoOf(const ValueInput& input) const {
        if (isHeld(input)) {
            QApplication::focusWidget()->clearFocus();
        }
    }

    const Value* overrideOf(int query) const {
        const std::string& name = definition().host[query].name;
        const WatchedMachine* watched = simulator().watched();
        return watched && watched->overrides().contains(name) ? &watched->overrides().at(name) : nullptr;
    }

    Value answerTo(int query) const {
        const Definition::Field& result = *definition().host[query].result;
        return focus().stubs().generalAnswer(query).value_or(result.value.value_or(Value::zero(result.type)));
    }

    void refresh() override {
        QStringList unasked;
        for (const auto& [query, input, lift] : m_answers) {
            const Value* overridden = overrideOf(query);
            if (!overridden && !focus().stubs().generalAnswer(query)) {
                unasked.append(toQString(definition().host[query].name));
            }
            if (!isHeld(*input)) {
                input->setValue(overridden && simulator().session().isAtEnd() ? *overridden
                                                                              : answerTo(query));
            }
            if (lift) {
                lift->setVisible(overridden != nullptr);
            }
        }
        if (m_unasked) {
            m_unasked->setText(
                tr("Not asked yet: %1. The editor assumes what is shown.").arg(unasked.join(", ")));
            m_unasked->setVisible(simulator().watched() && !unasked.isEmpty());
        }
        for (std::size_t variable = 0; variable < m_variables.size(); ++variable) {
            if (!isHeld(*m_variables[variable])) {
                m_variables[variable]->setValue(machine().variables()[variable]);
            }
        }
    }

    struct Answer {
        int query;
        ValueInput* input;
        /// Null unless it is a game's.
        QToolButton* lift;
    };

    std::vector<Answer> m_answers;
    /// Null unless it is a game's.
    QLabel* m_unasked = nullptr;
    std::vector<ValueInput*> m_variables;
};

class SeedSection : public RunSection {
    Q_DECLARE_TR_FUNCTIONS(SeedSection)

public:
    using RunSection::RunSection;

private:
    void build() override {
        if (simulator().watched()) {
            return;
        }
        addHeading(tr("Luck and autoplay"));
        auto* seed = new ValueInput(tr("Seed, on restart").toStdString(), simulator().seed());
        connect(seed, &ValueInput::edited, this, [this, seed] {
            simulator().setSeed(std::max(seed->value().asInt(), 0));
            seed->setValue(simulator().seed());
        });
        column().addWidget(seed);
    }

    void refresh() override {}
};

} // namespace

QWidget* makeValueSection(RunControl& simulator) {
    return new ValueSection(simulator);
}

QWidget* makeSeedSection(RunControl& simulator) {
    return new SeedSection(simulator);
}

} // namespace statewick
