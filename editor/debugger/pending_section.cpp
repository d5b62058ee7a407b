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
        m_timers = addList(tr("Timers"), std::ranges::any_of(definition().transitions, hasTimer));
        m_stacks = addList(tr("Push-down stack"), machine().program().features().stacks);
    }

    /// `wording` makes a line of what waits and its envelope.
    template <class Wording>
    QStringList linesOf(const EventList& list, Wording wording) const {
        QStringList lines;
        for (std::size_t position = 0; position < std::min(list.size(), mostPendingShown); ++position) {
            const Envelope& envelope = list[position];
            const QString what =
                toQString(envelope.event.kind == Event::Kind::Timer
                              ? describeMove(definition(), envelope.event.index)
                              : describeEvent(machine().program(), envelope.event, list.params(position)));
            lines.append(wording(what, envelope));
        }
        if (list.size() > mostPendingShown) {
            lines.append(tr("… and %1 more").arg(list.size() - mostPendingShown));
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
        const auto plain = [](const QString& what, const Envelope&) { return what; };
        const auto raised = [](const QString& what, const Envelope&) { return tr("raised %1").arg(what); };
        const auto timed = [this](const QString& what, const Envelope& envelope) {
            return tr("In %1: %2").arg(toQString(formatTime(envelope.due - focus().clock())), what);
        };
        fill(m_queue, linesOf(machine().raised(), raised) + linesOf(machine().queue(), plain));
        fill(m_timers, linesOf(machine().timers(), timed));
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
