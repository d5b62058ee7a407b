#include "editor/compare/diff_window.h"

#include "core/base/text.h"
#include "core/compare/behaviour/behaviour.h"
#include "core/compare/overlay.h"
#include "core/compare/save_risks.h"
#include "core/compile/compile.h"
#include "editor/compare/marked_chart.h"
#include "editor/theme/icons.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/qt_strings.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>
#include <QToolButton>

namespace statewick {
namespace {

using VersionPrograms = std::array<std::shared_ptr<const Program>, 2>;

MarkedChart::Mark markOfDifference(const Difference& difference) {
    return !difference.before  ? MarkedChart::Mark::Added
           : !difference.after ? MarkedChart::Mark::Removed
                               : MarkedChart::Mark::Changed;
}

const Id& idOfDifference(const Difference& difference) {
    return (difference.after ? difference.after : difference.before)->element.id;
}

/// Or why one of them cannot run.
Result<VersionPrograms, QString> programsOfVersions(const DiffWindow::Versions& versions) {
    VersionPrograms programs;
    for (const bool isOlder : {true, false}) {
        if (isOlder && versions.before.exported) {
            programs[0] = std::make_shared<const Program>(*versions.before.exported);
            continue;
        }
        Compilation compiled =
            isOlder ? compileChart(*versions.before.chart, versions.partsBefore) : compileChart(versions.now);
        if (!compiled.canRun()) {
            return isOlder
                       ? DiffWindow::tr("The other version has errors or no states, so it cannot be played.")
                       : DiffWindow::tr("This chart has errors or no states, so it cannot be played.");
        }
        programs[isOlder ? 0 : 1] = std::make_shared<const Program>(std::move(compiled.definition));
    }
    return programs;
}

/// Nothing if the user cancelled.
template <class Judge>
auto judgedVersions(QWidget& window, const QString& title, const DiffWindow::Versions& versions,
                    Judge judge) {
    using Verdict = Result<std::invoke_result_t<Judge, const VersionPrograms&, const SearchLimits&>, QString>;
    return resultOfWork(window, title, [versions, judge](WorkProgress& progress) {
        const Result<VersionPrograms, QString> programs = programsOfVersions(versions);
        return programs ? Verdict(judge(
                              *programs,
                              {.mayGoOn = [&progress](std::int64_t) { return !progress.isCancelled(); }}))
                        : programs.error();
    });
}

QString asSentence(const std::string& clause) {
    const QString text = toQString(clause);
    return text.left(1).toUpper() + text.mid(1) + (text.endsWith('.') ? "" : ".");
}

QPushButton* namedButton(const QString& text) {
    auto* button = new QPushButton(text);
    button->setAccessibleName(text);
    button->setAutoDefault(false);
    return button;
}

} // namespace

struct DiffWindow::Comparison {
    std::vector<Difference> differences;
    Chart overlay;
};

Result<DiffWindow*> DiffWindow::open(QWidget& window, const QString& title, Versions versions) {
    std::optional<Result<Comparison>> compared =
        resultOfWork(window, tr("Comparing…"), [versions](WorkProgress&) -> Result<Comparison> {
            Result<std::array<Chart, 2>> charts = chartsToCompare(versions.before, {versions.now});
            if (!charts) {
                return charts.error();
            }
            Comparison comparison{statewick::listDifferences((*charts)[0], (*charts)[1]), {}};
            // An export has no layout of its own.
            (*charts)[1].layout = versions.now.chart.layout;
            comparison.overlay = overlayOf((*charts)[0], (*charts)[1]);
            return comparison;
        });
    if (!compared || !*compared) {
        return compared ? Result<DiffWindow*>(compared->error()) : nullptr;
    }
    return new DiffWindow(window, title, std::move(versions), std::move(**compared));
}

DiffWindow::DiffWindow(QWidget& window, const QString& title, Versions versions, Comparison comparison)
    : QDialog(&window), m_versions(std::move(versions)), m_differences(std::move(comparison.differences)),
      m_chart(new MarkedChart(tr("Both versions"))), m_list(new QListWidget), m_answer(plainLabel({})),
      m_play(namedButton(tr("Play it in the simulator"))) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowFlag(Qt::WindowMaximizeButtonHint);
    setWindowTitle(title);
    auto* beside = new QSplitter;
    beside->setChildrenCollapsible(false);
    beside->addWidget(m_chart);
    beside->addWidget(makeSidePanel());
    beside->setStretchFactor(0, 1);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(beside);
    resize(window.size() * 0.92);
    constexpr int panelWidth = 340;
    beside->setSizes({width() - panelWidth, panelWidth});
    MarkedChart::Marks marks;
    for (const Difference& difference : m_differences) {
        if (!idOfDifference(difference).empty()) {
            marks.emplace(idOfDifference(difference), markOfDifference(difference));
        }
    }
    m_chart->show(std::move(comparison.overlay), m_versions.now.path, std::move(marks));
    listDifferences();
    QDialog::show();
    m_list->setFocus();
}

QWidget* DiffWindow::makeSidePanel() {
    QToolButton* previous = iconButton("up", tr("Previous difference"));
    QToolButton* next = iconButton("down", tr("Next difference"));
    QPushButton* game = namedButton(tr("Show a game where they differ"));
    QPushButton* saves = namedButton(tr("What would saved games lose?"));
    const std::size_t count = m_differences.size();
    auto* heading = new QHBoxLayout;
    heading->addWidget(plainLabel(count == 0   ? tr("No differences")
                                  : count == 1 ? tr("1 difference")
                                               : tr("%1 differences").arg(count),
                                  "heading"),
                       1);
    heading->addWidget(previous);
    heading->addWidget(next);
    previous->setEnabled(count > 0);
    next->setEnabled(count > 0);
    m_answer->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_answer->setAlignment(Qt::AlignTop);
    auto* answerArea = new QScrollArea;
    answerArea->setWidgetResizable(true);
    answerArea->setWidget(m_answer);
    m_answerArea = answerArea;
    m_play->setProperty("primary", true);
    auto* panel = new QWidget;
    auto* column = new QVBoxLayout(panel);
    column->addLayout(heading);
    column->addWidget(m_list, 2);
    column->addWidget(answerArea, 1);
    for (QWidget* button : {m_play, game, saves}) {
        column->addWidget(button);
    }
    answer({});
    connect(previous, &QToolButton::clicked, this, [this] { step(-1); });
    connect(next, &QToolButton::clicked, this, [this] { step(1); });
    connect(game, &QPushButton::clicked, this, &DiffWindow::findGame);
    connect(saves, &QPushButton::clicked, this, &DiffWindow::judgeSaves);
    connect(m_play, &QPushButton::clicked, this, [this] {
        close();
        emit scenarioWanted(m_scenario, m_remark);
    });
    return panel;
}

void DiffWindow::listDifferences() {
    constexpr std::size_t mostRows = 2000;
    m_list->setAccessibleName(tr("Differences"));
    m_list->setWordWrap(true);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    for (const Difference& difference :
         std::span(m_differences).first(std::min(m_differences.size(), mostRows))) {
        new QListWidgetItem(MarkedChart::iconOf(markOfDifference(difference)), toQString(difference.sentence),
                            m_list);
    }
    connect(m_list, &QListWidget::currentRowChanged, this,
            [this](int row) { m_chart->reveal(row < 0 ? Id() : idOfDifference(m_differences[row])); });
    connect(m_chart, &MarkedChart::clicked, this, [this](const Id& id) {
        if (const auto found = std::ranges::find(m_differences, id, idOfDifference);
            !id.empty() && found != m_differences.end()) {
            m_list->setCurrentRow(static_cast<int>(found - m_differences.begin()));
            m_chart->reveal(id);
        }
    });
}

void DiffWindow::step(int rows) {
    const int from = m_list->currentRow() < 0 && rows < 0 ? 0 : m_list->currentRow();
    m_list->setCurrentRow((from + rows + m_list->count()) % m_list->count());
}

void DiffWindow::answer(const QString& text, const std::string& scenario, const QString& remark) {
    m_answer->setText(text);
    m_answerArea->setVisible(!text.isEmpty());
    m_play->setVisible(!scenario.empty());
    m_scenario = scenario;
    m_remark = remark;
}

void DiffWindow::findGame() {
    const auto verdict = judgedVersions(*this, tr("Looking for a game…"), m_versions,
                                        [](const VersionPrograms& programs, const SearchLimits& limits) {
                                            return compareBehaviour(programs[0], programs[1], limits);
                                        });
    if (!verdict || !*verdict) {
        return answer(verdict ? verdict->error() : QString());
    }
    const BehaviourVerdict& found = **verdict;
    QStringList parts{
        found.kind == BehaviourVerdict::Kind::Same
            ? tr("There is none. Every game gets the same replies, calls and messages from both.")
        : found.kind == BehaviourVerdict::Kind::Different
            ? asSentence(found.message)
            : tr("It cannot tell: %1.").arg(toQString(found.message))};
    if (!found.renames.empty()) {
        parts << tr("The game has to follow: %1.").arg(toQString(join(found.renames, "; ")));
    }
    if (!found.newScenario.empty()) {
        parts << toQString(found.newScenario).trimmed();
    }
    answer(parts.join("\n\n"), found.newScenario, asSentence(found.message));
}

void DiffWindow::judgeSaves() {
    const auto verdict = judgedVersions(*this, tr("Trying saved games…"), m_versions,
                                        [](const VersionPrograms& programs, const SearchLimits& limits) {
                                            return findSaveRisks(programs[0], programs[1], limits);
                                        });
    if (!verdict || !*verdict) {
        return answer(verdict ? verdict->error() : QString());
    }
    const SaveRisks& risks = **verdict;
    QStringList parts;
    for (const SaveRisks::Trap& trap : risks.traps) {
        parts << asSentence(trap.message);
    }
    std::ranges::transform(risks.losses, std::back_inserter(parts), asSentence);
    if (risks.losses.empty()) {
        parts << tr("A save loses nothing.");
    }
    if (risks.traps.empty() && risks.savesTried > 0) {
        parts << (risks.savesUndecided == 0
                      ? tr("Of the saves that were tried, none gets stuck where the old version could not.")
                      : tr("No save was found that gets stuck, though for some that is unproven."));
    }
    answer(parts.join("\n\n"), risks.traps.empty() ? "" : risks.traps.front().scenario, parts.front());
}

} // namespace statewick
