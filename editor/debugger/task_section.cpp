#include "core/scenario/tasks.h"
#include "editor/debugger/run_section.h"
#include "editor/debugger/run_sections.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/elided_label.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QPushButton>

namespace statewick {
namespace {

class TaskSection : public RunSection {
    Q_DECLARE_TR_FUNCTIONS(TaskSection)

public:
    using RunSection::RunSection;

private:
    /// Each state that has a task has a row, which shows while that runs.
    void build() override {
        m_rows.clear();
        m_none = nullptr;
        for (StateIndex state = rootState; state < definition().tree.size(); ++state) {
            if (definition().states[state].task) {
                addTask(state);
            }
        }
    }

    void addTask(StateIndex state) {
        if (m_rows.empty()) {
            addHeading(tr("Running tasks"));
            column().addWidget(m_none = plainLabel(tr("None"), "muted"));
        }
        const QString task = toQString(definition().host[definition().taskOf(state)].name);
        const QString title = tr("%1 in %2").arg(task, toQString(definition().tree.shortestReference(state)));
        auto* row = new QWidget;
        auto* line = new QHBoxLayout(row);
        line->setContentsMargins({});
        line->setSpacing(4);
        line->addWidget(new ElidedLabel(title), 1);
        line->addWidget(makeButton(tr("Finish"), tr("Finish %1").arg(title), state, true));
        if (taskCanFail(definition(), state)) {
            line->addWidget(makeButton(tr("Fail"), tr("Fail %1").arg(title), state, false));
        }
        column().addWidget(row);
        m_rows.emplace_back(state, row);
        // The controls below keep their place when the last task ends.
        row->ensurePolished();
        m_none->setMinimumHeight(row->sizeHint().height());
    }

    QPushButton* makeButton(const QString& text, const QString& name, StateIndex state, bool succeeds) {
        auto* button = new QPushButton(text);
        button->setAccessibleName(name);
        button->setToolTip(plainToolTip(name));
        button->setStyleSheet("QPushButton { padding: 3px 8px; }");
        connect(button, &QPushButton::clicked, this,
                [this, state, succeeds] { simulator().finishTask(state, succeeds); });
        return button;
    }

    void refresh() override {
        for (const auto& [state, row] : m_rows) {
            row->setVisible(runningTaskOf(machine(), state).has_value());
        }
        if (m_none) {
            m_none->setVisible(machine().ongoing().tasks.empty());
        }
    }

    std::vector<std::pair<StateIndex, QWidget*>> m_rows;
    QLabel* m_none = nullptr;
};

} // namespace

QWidget* makeTaskSection(RunControl& simulator) {
    return new TaskSection(simulator);
}

} // namespace statewick
