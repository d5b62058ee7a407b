#include "editor/panels/problem_list.h"

#include "editor/display/problem_display.h"
#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/wrapping_delegate.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QLabel>
#include <QScrollBar>
#include <QTreeWidget>

#include <algorithm>

namespace statewick {
namespace {

/// The worst come first, and nobody reads further.
constexpr std::size_t mostProblemsShown = 300;

QString whereText(const Problem& problem) {
    const QString where = toQString(problem.where);
    return problem.isInOwnFile ? where : QFileInfo(toQString(problem.file)).fileName() + ": " + where;
}

} // namespace

ProblemList::ProblemList() : m_list(new QTreeWidget) {
    QLabel* allClear = plainLabel(tr("No problems."), "muted");
    allClear->setAlignment(Qt::AlignCenter);
    addWidget(allClear);
    addWidget(m_list);
    m_list->setAccessibleName(tr("Problems"));
    m_list->setColumnCount(ColumnCount);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setWordWrap(true);
    m_list->setItemDelegateForColumn(MessageColumn, new WrappingDelegate(*m_list));
    connect(m_list->header(), &QHeaderView::sectionResized, m_list, &QTreeView::doItemsLayout);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(MessageColumn, QHeaderView::Stretch);

    const auto forward = [this](auto signal) {
        return [this, signal](QTreeWidgetItem* item) {
            if (const int row = m_list->indexOfTopLevelItem(item); std::cmp_less(row, m_shown.size())) {
                const Problem problem = m_shown[row];
                emit(this->*signal)(problem);
            }
        };
    };
    connect(m_list, &QTreeWidget::itemClicked, this, forward(&ProblemList::problemChosen));
    connect(m_list, &QTreeWidget::itemActivated, this, forward(&ProblemList::problemOpened));
}

void ProblemList::showProblems(const std::vector<Problem>& problems) {
    const int currentRow = m_list->currentIndex().row();
    const int scrolled = m_list->verticalScrollBar()->value();
    m_list->clear();
    m_shown.assign(problems.begin(), problems.begin() + static_cast<std::ptrdiff_t>(
                                                            std::min(problems.size(), mostProblemsShown)));
    for (const Problem& problem : m_shown) {
        auto* item = new QTreeWidgetItem(m_list, {whereText(problem), toQString(problem.message)});
        item->setIcon(WhereColumn, severityIcon(problem.severity()));
        item->setForeground(WhereColumn, theme().mutedText);
        item->setToolTip(WhereColumn, plainToolTip(item->text(WhereColumn)));
        item->setToolTip(MessageColumn, plainToolTip(toQString(problem.message + " [" +
                                                               std::string(wordFor(problem.code)) + ']')));
    }
    if (problems.size() > m_shown.size()) {
        new QTreeWidgetItem(m_list, {{}, tr("… and %1 more").arg(problems.size() - m_shown.size())});
    }
    constexpr int widestWhere = 280;
    m_list->resizeColumnToContents(WhereColumn);
    m_list->setColumnWidth(WhereColumn, std::min(m_list->columnWidth(WhereColumn) + 16, widestWhere));
    m_list->setColumnWidth(FixColumn, 0);
    setCurrentIndex(problems.empty() ? 0 : 1);
    if (m_list->hasFocus()) {
        m_list->setCurrentItem(m_list->topLevelItem(std::min(currentRow, m_list->topLevelItemCount() - 1)));
    }
    m_list->doItemsLayout();
    m_list->verticalScrollBar()->setValue(scrolled);
}

} // namespace statewick
