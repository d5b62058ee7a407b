#include "editor/panels/problems_panel.h"

#include "editor/document/qt_strings.h"
#include "editor/panels/fix_buttons.h"
#include "editor/panels/problem_display.h"
#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTreeWidget>

#include <algorithm>

namespace statewick {
namespace {

enum ProblemColumn { WhereColumn, MessageColumn, FixColumn, ProblemColumnCount };

/// The worst come first, and nobody reads further.
constexpr std::size_t mostProblemsShown = 300;

/// Gives a row the height that its message needs at the column's width.
class WrappingDelegate : public QStyledItemDelegate {
public:
    explicit WrappingDelegate(QTreeView& view) : QStyledItemDelegate(&view), m_view(view) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int padding = 16;
        constexpr int heightForButtons = 28;
        const QRect room(0, 0, std::max(m_view.columnWidth(index.column()) - padding, padding), 0);
        const int textHeight =
            option.fontMetrics.boundingRect(room, Qt::TextWordWrap, index.data().toString()).height();
        return {room.width(), std::max(textHeight + padding / 2, heightForButtons)};
    }

private:
    const QTreeView& m_view;
};

QString whereText(const Problem& problem) {
    const QString where = toQString(problem.where);
    return problem.isInOwnFile ? where : QFileInfo(toQString(problem.file)).fileName() + ": " + where;
}

} // namespace

ProblemsPanel::ProblemsPanel(Document& document, const LiveCheck& check)
    : m_document(document), m_check(check), m_list(new QTreeWidget) {
    QLabel* allClear = plainLabel(tr("No problems."), "muted");
    allClear->setAlignment(Qt::AlignCenter);
    addWidget(allClear);
    addWidget(m_list);
    m_list->setAccessibleName(tr("Problems"));
    m_list->setColumnCount(ProblemColumnCount);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setWordWrap(true);
    m_list->setItemDelegateForColumn(MessageColumn, new WrappingDelegate(*m_list));
    connect(m_list->header(), &QHeaderView::sectionResized, m_list, &QTreeView::doItemsLayout);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(MessageColumn, QHeaderView::Stretch);

    connect(&check, &LiveCheck::finished, this, &ProblemsPanel::showProblems);
    connect(m_list->verticalScrollBar(), &QScrollBar::valueChanged, this, &ProblemsPanel::showFixesInView);
    m_list->installEventFilter(this);
    const auto forward = [this](auto signal) {
        return [this, signal](QTreeWidgetItem* item) {
            if (const int row = m_list->indexOfTopLevelItem(item); std::cmp_less(row, m_shown.size())) {
                const Problem problem = m_shown[row];
                emit(this->*signal)(problem);
            }
        };
    };
    connect(m_list, &QTreeWidget::itemClicked, this, forward(&ProblemsPanel::problemChosen));
    connect(m_list, &QTreeWidget::itemActivated, this, forward(&ProblemsPanel::problemOpened));
}

void ProblemsPanel::showProblems() {
    const std::vector<Problem>& problems = m_check.latest().problems;
    // Coming back to the window checks again, which must not take a button from under that very click.
    const bool isSameChart =
        haveSameLogic(std::exchange(m_shownChart, m_document.chart()), m_document.chart());
    if (isSameChart && std::ranges::equal(problems, m_shown, {}, &Problem::message, &Problem::message)) {
        return showFixesInView();
    }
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
    showFixesInView();
}

/// Working out the fixes of hundreds of rows would hold up typing.
void ProblemsPanel::showFixesInView() {
    constexpr int lowestRow = 24;
    const int first = std::max(m_list->indexAt({0, 0}).row(), 0);
    for (int row = first; row <= first + m_list->height() / lowestRow; ++row) {
        fixesOf(m_list->topLevelItem(row));
    }
}

FixButtons* ProblemsPanel::fixesOf(QTreeWidgetItem* item) {
    const int row = m_list->indexOfTopLevelItem(item);
    if (row < 0 || std::cmp_greater_equal(row, m_shown.size())) {
        return nullptr;
    }
    auto* buttons = static_cast<FixButtons*>(m_list->itemWidget(item, FixColumn));
    if (!buttons && m_check.isCurrent()) {
        constexpr int widestFixText = 250;
        buttons = new FixButtons(m_document, widestFixText);
        buttons->setContentsMargins(4, 2, 6, 2);
        buttons->setFixes(fixesFor(m_shown[row], m_check.latest(), m_document.index()));
        m_list->setItemWidget(item, FixColumn, buttons);
        m_list->setColumnWidth(FixColumn,
                               std::max(m_list->columnWidth(FixColumn), buttons->sizeHint().width()));
    }
    return buttons;
}

bool ProblemsPanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        showFixesInView();
    } else if (event->type() == QEvent::KeyPress && isFixKey(*static_cast<QKeyEvent*>(event))) {
        if (FixButtons* buttons = fixesOf(m_list->currentItem())) {
            buttons->choose();
        }
        return true;
    }
    return QStackedWidget::eventFilter(watched, event);
}

} // namespace statewick
