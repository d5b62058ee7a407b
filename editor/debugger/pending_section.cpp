#include "core/scenario/time_wording.h"
#include "core/scenario/wording.h"
#include "editor/debugger/run_section.h"
#include "editor/debugger/run_sections.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QLabel>
#include <QPushButton>

#include <algorithm>
#include <map>

namespace statewick {
namespace {

constexpr std::size_t mostPendingShown = 6;

class PendingSection : public RunSection {
    Q_DECLARE_TR_FUNCTIONS(PendingSection)

public:
    using RunSection::RunSection;

private:
    /// Once it has had something to show it stays, so that the controls below it keep their place.
    struct List {
        QWidget* heading = nullptr;
        QLabel* lines = nullptr;
    };

    List addList(const QString& title, bool isShown, QWidget* control = nullptr) {
        const List list{addHeading(title), plainLabel({}, "muted")};
        if (control) {
            column().addWidget(control);
        }
        column().addWidget(list.lines);
        list.heading->setVisible(isShown);
        list.lines->setVisible(isShown);
        return list;
    }

    void build() override {
        m_step = nullptr;
        if (definition().pacing == Pacing::Stepped) {
            m_step = new QPushButton(tr("Handle the next event"));
            m_step->setAccessibleName(m_step->text());
            connect(m_step, &QPushButton::clicked, this, [this] { simulator().perform(Input::step()); });
        }
        const auto hasTimer = [](const Definition::Transition& transition) {
            return transition.after != nullptr;
        };
        m_queue = addList(tr("Queue"), m_step != nullptr, m_step);
        m_timers = addList(tr("Timers"), std::ranges::any_of(definition().transitions, hasTimer) ||
                                             machine().program().features().alarms);
        m_stacks = addList(tr("Push-down stack"), machine().program().features().stacks);
    }

    QString describeWaiting(const EventList& list, std::size_t position) const {
        const Event event = list[position].event;
        return toQString(event.kind == Event::Kind::Timer
                             ? describeMove(definition(), event.index)
                             : describeEvent(machine().program(), event, list.params(position)));
    }

    /// `pattern` has a %1 for what waits.
    QStringList linesOf(const EventList& list, const QString& pattern) const {
        QStringList lines;
        for (std::size_t position = 0; position < std::min(list.size(), mostPendingShown); ++position) {
            lines.append(pattern.arg(describeWaiting(list, position)));
        }
        if (list.size() > mostPendingShown) {
            lines.append(tr("… and %1 more").arg(list.size() - mostPendingShown));
        }
        return lines;
    }

    /// The timers, the ends of the cooldowns, and each `elapsed` that is awaited.
    QStringList timerLines() const {
        const EventList& timers = machine().timers();
        std::multimap<std::int64_t, QString> coming;
        for (std::size_t position = 0; position < std::min(timers.size(), mostPendingShown); ++position) {
            coming.emplace(timers[position].due, describeWaiting(timers, position));
        }
        const std::vector<ComingAlarm> alarms = comingAlarmsOf(machine());
        for (const ComingAlarm& alarm : alarms) {
            coming.emplace(alarm.due, toQString(alarm.text));
        }
        QStringList lines;
        for (const auto& [due, what] : coming) {
            lines.append(tr("In %1: %2").arg(toQString(formatTime(due - focus().clock())), what));
        }
        if (const std::size_t count = timers.size() + alarms.size(); count > mostPendingShown) {
            lines.resize(mostPendingShown);
            lines.append(tr("… and %1 more").arg(count - mostPendingShown));
        }
        return lines;
    }

    QStringList stackLines() const {
        QStringList lines;
        machine().stacks().forEach([&](const StateStacks::Record& record) {
            const QString states = toQString(describeStates(definition(), record.leaves));
            const QString region = toQString(definition().tree.name(record.owner));
            lines.prepend(record.owner == rootState ? tr("Back to %1").arg(states)
                                                    : tr("%1: back to %2").arg(region, states));
        });
        if (const qsizetype hidden = lines.size() - static_cast<qsizetype>(mostPendingShown); hidden > 0) {
            lines.resize(mostPendingShown);
            lines.append(tr("… and %1 more").arg(hidden));
        }
        return lines;
    }

    static void fill(const List& list, const QStringList& lines) {
        list.lines->setText(lines.isEmpty() ? tr("None") : lines.join('\n'));
        if (!lines.isEmpty()) {
            list.heading->show();
            list.lines->show();
        }
    }

    void refresh() override {
        fill(m_queue, linesOf(machine().raised(), tr("raised %1")) + linesOf(machine().queue(), "%1"));
        fill(m_timers, timerLines());
        fill(m_stacks, stackLines());
        if (m_step) {
            m_step->setEnabled(!machine().queue().empty());
        }
    }

    List m_queue;
    List m_timers;
    List m_stacks;
    QPushButton* m_step = nullptr;
};

} // namespace

QWidget* makePendingSection(RunControl& simulator) {
    return new PendingSection(simulator);
}

} // namespace statewick
