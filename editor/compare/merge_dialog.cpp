#include "editor/compare/merge_dialog.h"

#include "editor/compare/marked_chart.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QTimer>

namespace statewick {
namespace {

QPushButton* mergeButton(const QString& text, bool isChoice) {
    auto* button = new QPushButton(text);
    button->setAccessibleName(text);
    button->setAutoDefault(false);
    button->setCheckable(isChoice);
    return button;
}

QString linesOfSide(const std::vector<std::string>& lines) {
    constexpr qsizetype mostLines = 4;
    constexpr qsizetype longestLine = 240;
    QStringList shown;
    for (const std::string& line : lines) {
        shown << (std::ssize(line) > longestLine ? toQString(line).left(longestLine) + "…" : toQString(line));
    }
    if (shown.size() > mostLines + 1) {
        shown = shown.first(mostLines) << MergeDialog::tr("…and %1 more changes that belong with these")
                                              .arg(shown.size() - mostLines);
    }
    return shown.isEmpty() ? MergeDialog::tr("Leaves this as it was") : shown.join('\n');
}

} // namespace

MergeDialog::MergeDialog(QWidget& window, const ChartMerge& merge, std::string path)
    : QDialog(&window), m_merge(merge), m_path(std::move(path)), m_picks(merge.conflicts().size()),
      m_list(new QListWidget), m_title(plainLabel({}, "heading")), m_progress(plainLabel({}, "muted")),
      m_both(mergeButton(tr("Keep both, and mend it myself"), true)),
      m_finish(mergeButton(tr("Finish"), false)) {
    setWindowFlag(Qt::WindowMaximizeButtonHint);
    setWindowTitle(tr("Merge %1").arg(QFileInfo(toQString(m_path)).fileName()));
    m_list->setAccessibleName(tr("Conflicts"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const Conflict& conflict : merge.conflicts()) {
        (new QListWidgetItem(toQString(conflict.title), m_list))
            ->setToolTip(plainToolTip(toQString(conflict.title)));
    }
    showPicks();
    constexpr int mostRowsShown = 4;
    m_list->setFixedHeight(m_list->sizeHintForRow(0) * std::min(m_list->count(), mostRowsShown) + 4);
    QPushButton* cancel = mergeButton(tr("Cancel"), false);
    m_finish->setProperty("primary", true);
    auto* sides = new QGridLayout;
    sides->setHorizontalSpacing(16);
    sides->setRowStretch(2, 1);
    for (const Side side : {Side::Ours, Side::Theirs}) {
        const int column = side == Side::Ours ? 0 : 1;
        Pane& pane = m_panes[column] = {
            plainLabel({}), new MarkedChart(side == Side::Ours ? tr("Our chart") : tr("Their chart")),
            mergeButton(side == Side::Ours ? tr("Take ours") : tr("Take theirs"), true)};
        pane.words->setAlignment(Qt::AlignTop);
        pane.chart->setFrameShape(QFrame::StyledPanel);
        sides->addWidget(plainLabel(side == Side::Ours ? tr("Ours") : tr("Theirs"), "muted"), 0, column);
        sides->addWidget(pane.words, 1, column);
        sides->addWidget(pane.chart, 2, column);
        sides->addWidget(pane.take, 3, column);
        sides->setColumnStretch(column, 1);
        connect(pane.take, &QPushButton::clicked, this, [this, side] { pick(side); });
    }
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_both);
    bottom->addWidget(m_progress, 1);
    bottom->addWidget(cancel);
    bottom->addWidget(m_finish);
    auto* whole = new QVBoxLayout(this);
    whole->addWidget(m_list);
    whole->addWidget(m_title);
    whole->addLayout(sides, 1);
    whole->addLayout(bottom);
    m_list->setVisible(m_list->count() > 1);
    resize(window.size() * 0.92);
    connect(m_list, &QListWidget::currentRowChanged, this, &MergeDialog::showConflict);
    connect(m_both, &QPushButton::clicked, this, [this] { pick(Side::Both); });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_finish, &QPushButton::clicked, this, &MergeDialog::finish);
    m_list->setCurrentRow(0);
}

std::vector<Side> MergeDialog::picks() const {
    std::vector<Side> sides;
    std::ranges::transform(m_picks, std::back_inserter(sides),
                           [](std::optional<Side> side) { return side.value_or(Side::Ours); });
    return sides;
}

void MergeDialog::showConflict() {
    const int row = m_list->currentRow();
    const Conflict& conflict = m_merge.conflicts()[row];
    m_title->setText(toQString(conflict.title));
    m_both->setVisible(conflict.mayKeepBoth);
    MarkedChart::Marks marks;
    for (const Id& id : conflict.ids) {
        marks.emplace(id, MarkedChart::Mark::Disputed);
    }
    for (const Side side : {Side::Ours, Side::Theirs}) {
        const Pane& pane = m_panes[side == Side::Ours ? 0 : 1];
        std::vector<Side> sides = picks();
        sides[row] = side;
        const Result<Chart> chart = m_merge.result(sides);
        pane.words->setText(linesOfSide(side == Side::Ours ? conflict.ours : conflict.theirs));
        pane.chart->show(chart ? *chart : Chart(), m_path, marks);
    }
    // Once they have their size, both show the same part of the chart.
    QTimer::singleShot(0, this, [this, &conflict] {
        const QRectF area =
            m_panes[0].chart->extentOf(conflict.ids) | m_panes[1].chart->extentOf(conflict.ids);
        m_panes[0].chart->frame(area);
        m_panes[1].chart->frame(area);
    });
    showPicks();
}

void MergeDialog::showPicks() {
    for (int row = 0; row < m_list->count(); ++row) {
        m_list->item(row)->setIcon(m_picks[row] ? icon("ok", theme().success)
                                                : MarkedChart::iconOf(MarkedChart::Mark::Disputed));
    }
    if (const int row = m_list->currentRow(); row >= 0) {
        m_panes[0].take->setChecked(m_picks[row] == Side::Ours);
        m_panes[1].take->setChecked(m_picks[row] == Side::Theirs);
        m_both->setChecked(m_picks[row] == Side::Both);
    }
    const auto left = std::ranges::count(m_picks, std::optional<Side>());
    m_progress->setText(left == 0 ? tr("All are picked. Everything else is merged already.")
                                  : tr("Left to pick: %1. Everything else is merged already.").arg(left));
    m_finish->setEnabled(left == 0);
}

void MergeDialog::pick(Side side) {
    m_picks[m_list->currentRow()] = side;
    showPicks();
    if (const auto open = std::ranges::find(m_picks, std::optional<Side>()); open != m_picks.end()) {
        m_list->setCurrentRow(static_cast<int>(open - m_picks.begin()));
    } else {
        m_finish->setFocus();
    }
}

void MergeDialog::finish() {
    const Result<Chart> chart = m_merge.result(picks());
    if (!chart) {
        return m_progress->setText(
            tr("These picks do not go together: %1").arg(toQString(chart.error().message)));
    }
    m_merged = *chart;
    accept();
}

} // namespace statewick
