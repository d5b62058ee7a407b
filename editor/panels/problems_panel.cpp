#include "editor/panels/problems_panel.h"

#include "editor/document/qt_strings.h"
#include "editor/panels/problem_display.h"
#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QLabel>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QTreeWidget>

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
        const QRect room(0, 0, std::max(m_view.columnWidth(index.column()) - padding, padding), 0);
        const int textHeight =
            option.fontMetrics.boundingRect(room, Qt::TextWordWrap, index.data().toString()).height();
        return {room.width(), textHeight + padding / 2};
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
    : m_document(document), m_list(new QTreeWidget) {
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

    connect(&check, &LiveCheck::finished, this, [this, &check] { showProblems(check.latest().problems); });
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

void ProblemsPanel::showProblems(const std::vector<Problem>& problems) {
    m_list->clear();
    m_shown.assign(problems.begin(), problems.begin() + static_cast<std::ptrdiff_t>(
                                                            std::min(problems.size(), mostProblemsShown)));
    int fixWidth = 0;
    for (const Problem& problem : m_shown) {
        auto* item = new QTreeWidgetItem(m_list, {whereText(problem), toQString(problem.message)});
        item->setIcon(WhereColumn, severityIcon(problem.severity()));
        item->setForeground(WhereColumn, theme().mutedText);
        item->setToolTip(WhereColumn, plainToolTip(item->text(WhereColumn)));
        item->setToolTip(MessageColumn, plainToolTip(toQString(problem.message + " [" +
                                                               std::string(wordFor(problem.code)) + ']')));
        if (problem.missing && problem.isInOwnFile) {
            auto* fix = new QToolButton;
            fix->setText(declareText(*problem.missing));
            fix->setAccessibleName(tr("Declare %1").arg(toQString(problem.missing->declaration.name)));
            fix->setProperty("chip", true);
            connect(fix, &QToolButton::clicked, this,
                    [this, missing = *problem.missing] { declareMissing(m_document, missing); });
            m_list->setItemWidget(item, FixColumn, fix);
            fixWidth = std::max(fixWidth, fix->sizeHint().width() + 12);
        }
    }
    if (problems.size() > m_shown.size()) {
        new QTreeWidgetItem(m_list, {{}, tr("… and %1 more").arg(problems.size() - m_shown.size())});
    }
    constexpr int widestWhere = 280;
    m_list->resizeColumnToContents(WhereColumn);
    m_list->setColumnWidth(WhereColumn, std::min(m_list->columnWidth(WhereColumn) + 16, widestWhere));
    m_list->setColumnWidth(FixColumn, fixWidth);
    setCurrentIndex(problems.empty() ? 0 : 1);
}

} // namespace statewick
