#include "core/scenario/wording.h"
#include "editor/debugger/run_section.h"
#include "editor/debugger/run_sections.h"
#include "editor/debugger/simulator.h"
#include "editor/debugger/stand_in_choice.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include <functional>

namespace statewick {
namespace {

class StandInSection : public RunSection {
    Q_DECLARE_TR_FUNCTIONS(StandInSection)

public:
    StandInSection(RunControl& simulator, StandInChoice* choice) : RunSection(simulator), m_choice(choice) {}

private:
    void build() override {
        m_values = nullptr;
        const StandIn* standIn = simulator().standInOfRun();
        const bool hasPartToPlay =
            !definition().host.empty() ||
            std::ranges::count(definition().variables, InputKind::Always, &Definition::Field::input) > 0;
        if (!standIn && (!m_choice || !hasPartToPlay || simulator().watched())) {
            return;
        }
        QToolButton* drop =
            standIn && m_choice ? iconButton("close", tr("Start again without the stand-in")) : nullptr;
        addHeading(tr("Stand-in for the game"), drop);
        if (drop) {
            connect(drop, &QToolButton::clicked, this, [this] { m_choice->drop(); });
        }
        if (standIn && standIn->game()) {
            addGame(*standIn);
        } else if (m_choice) {
            addRow({makeButton(tr("Choose…"), tr("Choose a chart to play the game's part"),
                               &StandInChoice::askAndChoose),
                    makeButton(tr("Make one"), tr("Make a skeleton from this chart's game calls"),
                               &StandInChoice::makeSkeleton)});
        }
        if (const auto* joined = dynamic_cast<const ChartStandIn*>(standIn)) {
            addLoneNames(*joined);
        }
    }

    QPushButton* makeButton(const QString& text, const QString& name, void (StandInChoice::*run)()) {
        auto* button = new QPushButton(text);
        button->setAccessibleName(name);
        button->setToolTip(plainToolTip(name));
        connect(button, &QPushButton::clicked, this, [this, run] { std::invoke(run, m_choice); });
        return button;
    }

    void addGame(const StandIn& standIn) {
        if (m_choice) {
            QToolButton* edit = iconButton("chart", tr("Edit the stand-in. A restart takes your changes."));
            edit->setText(withoutMnemonics(QFileInfo(toQString(standIn.plan()->path)).fileName()));
            edit->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
            edit->setMaximumWidth(216);
            connect(edit, &QToolButton::clicked, this, [this] { m_choice->edit(); });
            column().addWidget(edit);
        }
        column().addWidget(m_values = plainLabel({}));
        m_values->setAccessibleName(tr("State of the stand-in"));
    }

    void addLoneNames(const ChartStandIn& standIn) {
        const Joint& joint = standIn.joint();
        std::vector<std::string> sentences = loneNamesOf(
            joint, definition(), standIn.game() ? &standIn.game()->program().definition() : nullptr);
        for (const Partnership* side : {&joint.ofChart, &joint.ofGame}) {
            sentences.insert(sentences.begin(), side->mismatches.begin(), side->mismatches.end());
        }
        QLabel* label = plainLabel(listOfSentences(sentences), "muted");
        label->setAccessibleName(tr("Names with no partner"));
        label->setHidden(sentences.empty());
        column().addWidget(label);
    }

    void refresh() override {
        if (!m_values) {
            return;
        }
        const Machine& game = *simulator().standInOfRun()->game();
        const Definition& chart = game.program().definition();
        const QString states = toQString(describeStates(chart, game.activeLeaves()));
        QStringList lines(game.status() > Status::Running ? tr("Ended in %1").arg(states)
                                                          : tr("In %1").arg(states));
        for (const Definition::Field& variable : chart.variables) {
            lines.append(toQString(variable.name + " = " +
                                   describeValue(chart, variable, game.variables()[lines.size() - 1])));
        }
        m_values->setText(lines.join('\n'));
    }

    /// Null in a world.
    StandInChoice* m_choice;
    QLabel* m_values = nullptr;
};

} // namespace

QWidget* makeStandInSection(RunControl& simulator, StandInChoice* choice) {
    return new StandInSection(simulator, choice);
}

} // namespace statewick
