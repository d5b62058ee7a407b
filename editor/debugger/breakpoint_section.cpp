#include "editor/assist/code_field.h"
#include "editor/debugger/expression_entry.h"
#include "editor/debugger/run_section.h"
#include "editor/debugger/run_sections.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/elided_label.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/quick_pick.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QToolButton>

#include <algorithm>
#include <set>

namespace statewick {
namespace {

class BreakpointSection : public RunSection {
    Q_DECLARE_TR_FUNCTIONS(BreakpointSection)

public:
    BreakpointSection(RunControl& owner, ChartDocument& document) : RunSection(owner) {
        auto* field = new CodeField(document, {{}, "if"}, CodeField::Mode::Draft);
        field->setAccessibleName(tr("Pause when"));
        field->setPlaceholderText(tr("A condition, then Enter"));
        layout()->addWidget(new ExpressionEntry(owner, field, Type::Bool, [&owner](const Watch& condition) {
            if (const Breakpoint typed{Kind::Condition, condition.text()}; !owner.hasBreakpoint(typed)) {
                owner.toggleBreakpoint(typed);
            }
        }));
        connect(&owner, &RunControl::breakpointsChanged, this, &BreakpointSection::rebuild);
    }

private:
    using Kind = Breakpoint::Kind;
    using Titled = std::pair<Breakpoint, QString>;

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
};

} // namespace

QWidget* makeBreakpointSection(RunControl& simulator, ChartDocument& document) {
    return new BreakpointSection(simulator, document);
}

} // namespace statewick
