#include "editor/balance/results_table.h"

#include "editor/balance/plot_axis.h"
#include "editor/widgets/qt_strings.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QTableView>

namespace statewick {
namespace {

class ResultsModel : public QAbstractTableModel {
    Q_DECLARE_TR_FUNCTIONS(ResultsModel)

public:
    ResultsModel(const LiveBalance& balance, QObject* parent)
        : QAbstractTableModel(parent), m_balance(balance) {
        connect(&balance, &LiveBalance::changed, this, &ResultsModel::follow);
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_headings.size());
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (role == Qt::TextAlignmentRole) {
            return alignmentOf(section);
        }
        return role == Qt::DisplayRole && orientation == Qt::Horizontal ? m_headings[section] : QVariant();
    }

    QVariant data(const QModelIndex& cell, int role) const override {
        const BalanceResults& results = m_balance.results();
        if (role != Qt::DisplayRole || cell.row() >= std::ssize(results.cases)) {
            return role == Qt::TextAlignmentRole ? alignmentOf(cell.column()) : QVariant();
        }
        if (cell.column() == 0) {
            return titleOfCase(results.plan->cases[cell.row()]);
        }
        const CaseResult& result = results.cases[cell.row()];
        const Summary& summary = result.summaries[results.measure];
        const double figures[] = {summary.mean, summary.low,    summary.high, summary.min,
                                  summary.p5,   summary.median, summary.p95,  summary.max};
        const int counts[] = {result.runs, result.unfinished.count, result.faults.count};
        const int position = cell.column() - 1;
        if (position >= std::ssize(figures)) {
            return toQString(withThousands(counts[position - std::ssize(figures)]));
        }
        return toQString(
            (position < 3 ? measureText : runValueText)(*results.plan, results.measure, figures[position]));
    }

private:
    static QVariant alignmentOf(int column) {
        return static_cast<int>(Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight));
    }

    void follow() {
        if (const auto rows = static_cast<int>(m_balance.results().cases.size()); rows != m_rows) {
            beginResetModel();
            m_rows = rows;
            endResetModel();
        } else if (rows > 0) {
            emit dataChanged(index(0, 0), index(rows - 1, columnCount({}) - 1));
        }
    }

    const LiveBalance& m_balance;
    const QStringList m_headings{tr("Case"),  tr("Mean"), tr("Low"),        tr("High"),
                                 tr("Least"), tr("5%"),   tr("Median"),     tr("95%"),
                                 tr("Most"),  tr("Runs"), tr("Unfinished"), tr("Faults")};
    int m_rows = 0;
};

} // namespace

QWidget* makeResultsTable(const LiveBalance& balance) {
    auto* table = new QTableView;
    table->setAccessibleName(ResultsModel::tr("Results"));
    table->setModel(new ResultsModel(balance, table));
    table->verticalHeader()->hide();
    table->horizontalHeader()->setResizeContentsPrecision(20);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->horizontalHeader()->setMaximumSectionSize(320);
    table->horizontalHeader()->setMinimumSectionSize(70);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setTabKeyNavigation(false);
    return table;
}

} // namespace statewick
