#include "editor/debugger/run_section.h"
#include "editor/debugger/run_sections.h"
#include "editor/debugger/value_fields.h"
#include "editor/inspector/value_input.h"

#include <QBoxLayout>
#include <QCoreApplication>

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
        m_variables.clear();
        if (!definition().variables.empty()) {
            addHeading(tr("Variables"));
        }
        for (const Definition::Field& variable : definition().variables) {
            auto* input = m_variables.emplace_back(
                makeInputFor(definition(), variable, variable.name, variable.initialValue()));
            connect(input, &ValueInput::edited, this, [this, input, name = variable.name] {
                simulator().perform(Input::set(name, input->value()));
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
        connect(input, &ValueInput::edited, this,
                [this, name, input] { simulator().stub(name, input->value()); });
        column().addWidget(input);
        m_answers.emplace_back(index, input);
    }

    Value answerTo(int query) const {
        const Definition::Field& result = *definition().host[query].result;
        return focus().stubs().generalAnswer(query).value_or(result.value.value_or(Value::zero(result.type)));
    }

    void refresh() override {
        for (const auto& [query, input] : m_answers) {
            input->setValue(answerTo(query));
        }
        for (std::size_t variable = 0; variable < m_variables.size(); ++variable) {
            m_variables[variable]->setValue(machine().variables()[variable]);
        }
    }

    std::vector<std::pair<int, ValueInput*>> m_answers;
    std::vector<ValueInput*> m_variables;
};

class SeedSection : public RunSection {
    Q_DECLARE_TR_FUNCTIONS(SeedSection)

public:
    using RunSection::RunSection;

private:
    void build() override {
        addHeading(simulator().isOfAWorld() ? tr("Luck") : tr("Luck and autoplay"));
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
