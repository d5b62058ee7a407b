#include "core/scenario/wording.h"
#include "editor/debugger/run_section.h"
#include "editor/debugger/run_sections.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/elided_label.h"

#include <QBoxLayout>
#include <QCoreApplication>

namespace statewick {
namespace {

/// What the log does not show: a task that goes on, and the guards that are false in nearly every frame.
class PolledSection : public RunSection {
    Q_DECLARE_TR_FUNCTIONS(PolledSection)

public:
    using RunSection::RunSection;

private:
    static constexpr int mostShown = 6;

    void build() override {
        m_heading = addHeading(tr("Waiting for"));
        m_rows.clear();
        for (int row = 0; row < mostShown; ++row) {
            m_rows.emplace_back(new ElidedLabel, plainLabel({}, "muted"));
            m_rows.back().second->setProperty("small", true);
            column().addWidget(m_rows.back().first);
            column().addWidget(m_rows.back().second);
        }
    }

    std::vector<StateIndex> statesWithTasks() const {
        std::vector<StateIndex> states(machine().ongoing().tasks.size());
        std::ranges::transform(machine().ongoing().tasks, states.begin(), &Ongoing::Task::state);
        return states;
    }

    void refresh() override {
        std::vector<std::pair<QString, QString>> texts;
        for (const StateIndex state :
             focus().polledGuards() ? statesWithTasks() : std::vector<StateIndex>()) {
            texts.emplace_back(tr("%1 in %2")
                                   .arg(toQString(definition().host[definition().taskOf(state)].name),
                                        toQString(definition().tree.shortestReference(state))),
                               tr("The game has not ended this task."));
        }
        for (const int transition :
             focus().polledGuards() ? polledTransitionsOf(machine()) : std::vector<int>()) {
            const QString why = std::ssize(texts) < mostShown
                                    ? simulator().whyNot(definition().transitions[transition].id)
                                    : QString();
            if (!why.isEmpty()) {
                texts.emplace_back(toQString(describeMove(definition(), transition)), why);
            }
        }
        m_heading->setVisible(!texts.empty());
        texts.resize(mostShown);
        for (std::size_t row = 0; row < m_rows.size(); ++row) {
            m_rows[row].first->setWholeText(texts[row].first);
            m_rows[row].second->setText(texts[row].second);
            m_rows[row].first->setVisible(!texts[row].first.isEmpty());
            m_rows[row].second->setVisible(!texts[row].first.isEmpty());
        }
    }

    QWidget* m_heading = nullptr;
    /// The move, and why it is not made.
    std::vector<std::pair<ElidedLabel*, QLabel*>> m_rows;
};

} // namespace

QWidget* makePolledSection(RunControl& simulator) {
    return new PolledSection(simulator);
}

} // namespace statewick
