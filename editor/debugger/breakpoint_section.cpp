#include "core/scenario/wording.h"
#include "editor/debugger/run_section.h"
#include "editor/debugger/run_sections.h"
#include "editor/document/qt_strings.h"
#include "editor/widgets/code_field.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/elided_label.h"
#include "editor/widgets/quick_pick.h"

#include <QBoxLayout>
#include <QToolButton>

#include <algorithm>
#include <set>

namespace statewick {
namespace {

class BreakpointSection : public RunSection {
    Q_DECLARE_TR_FUNCTIONS(BreakpointSection)

public:
    BreakpointSection(RunControl& owner, Document& document)
        : RunSection(owner), m_field(new CodeField(document, {{}, "if"}, CodeField::Mode::Draft)),
          m_mistake(plainLabel({})) {
        m_field->setAccessibleName(tr("Pause when"));
        m_field->setPlaceholderText(tr("A condition, then Enter"));
        m_mistake->setProperty("invalid", true);
        layout()->addWidget(m_field);
        layout()->addWidget(m_mistake);
        m_mistake->hide();
        connect(m_field, &TextField::edited, m_mistake, &QWidget::hide);
        connect(m_field, &TextField::finished, this, &BreakpointSection::addTyped);
        connect(&owner, &RunControl::breakpointsChanged, this, &BreakpointSection::rebuild);
    }

private:
    using Kind = Breakpoint::Kind;
    using Titled = std::pair<Breakpoint, QString>;

    void addTyped() {
        const Breakpoint typed{Kind::Condition, m_field->text().trimmed().toStdString()};
        if (typed.subject.empty() || !simulator().focus()) {
            return;
        }
        if (const auto mistake = Watch(typed.subject, Type::Bool).mistakeIn(machine().sharedProgram())) {
            m_mistake->setText(toQString(mistake->message));
            return m_mistake->show();
        }
        m_field->showText({});
        if (!simulator().hasBreakpoint(typed)) {
            simulator().toggleBreakpoint(typed);
        }
    }

    /// All that this version of the chart can pause at, but for conditions.
    std::vector<Titled> choices() const {
        const Definition& chart = definition();
        std::vector<Titled> all{{{Kind::Microstep}, tr("Every microstep")}};
        for (const Definition::Event& event : chart.events) {
            all.push_back({{Kind::Event, event.name}, tr("Event %1").arg(toQString(event.name))});
        }
        for (StateIndex state = rootState + 1; state < chart.tree.size(); ++state) {
            if (!isHistory(chart.kindOf(state))) {
                all.push_back({{Kind::State, chart.states[state].id},
                               tr("Entering %1").arg(toQString(chart.tree.shortestReference(state)))});
            }
        }
        std::set<std::string_view> listed;
        for (const Definition::Transition& transition : chart.transitions) {
            if (listed.insert(transition.id).second) {
                all.push_back({{Kind::Transition, transition.id}, toQString(chart.describe(transition))});
            }
        }
        return all;
    }

    void offerChoices(QWidget& button) {
        QuickPick pick{tr("Pause at an event, a state or a transition"), {}, {320, 260}};
        for (const Titled& choice : choices()) {
            if (!simulator().hasBreakpoint(choice.first)) {
                pick.entries.push_back({choice.second, {}, [this, chosen = choice.first] {
                                            simulator().toggleBreakpoint(chosen);
                                        }});
            }
        }
        const QPoint corner =
            button.mapToGlobal(button.rect().topRight()) - QPoint(pick.size.width(), pick.size.height());
        showQuickPick(*this, corner, std::move(pick));
    }

    void build() override {
        QToolButton* add = iconButton("add", tr("Add a breakpoint"));
        connect(add, &QToolButton::clicked, this, [this, add] { offerChoices(*add); });
        addHeading(tr("Breakpoints"), add);
        const std::vector<Titled> known =
            simulator().breakpoints().empty() ? std::vector<Titled>() : choices();
        for (const Breakpoint& breakpoint : simulator().breakpoints()) {
            // One on an element that was deleted waits unseen, in case an undo brings that back.
            if (const auto found = std::ranges::find(known, breakpoint, &Titled::first);
                found != known.end()) {
                addListed(breakpoint, found->second);
            } else if (breakpoint.kind == Kind::Condition) {
                addListed(breakpoint, tr("When %1").arg(toQString(breakpoint.subject)));
            }
        }
    }

    void addListed(const Breakpoint& breakpoint, const QString& title) {
        auto* label = new ElidedLabel(title);
        if (const auto mistake =
                breakpoint.kind == Kind::Condition
                    ? Watch(breakpoint.subject, Type::Bool).mistakeIn(machine().sharedProgram())
                    : std::nullopt) {
            label->setWholeText(tr("%1: %2").arg(title, toQString(mistake->message)));
            label->setProperty("invalid", true);
        }
        QToolButton* remove = iconButton("close", tr("Remove the breakpoint: %1").arg(title));
        connect(remove, &QToolButton::clicked, this,
                [this, breakpoint] { simulator().toggleBreakpoint(breakpoint); });
        addRow({label, remove});
    }

    void refresh() override {}

    CodeField* m_field;
    QLabel* m_mistake;
};

} // namespace

QWidget* makeBreakpointSection(RunControl& simulator, Document& document) {
    return new BreakpointSection(simulator, document);
}

} // namespace statewick
