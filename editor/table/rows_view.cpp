#include "editor/table/rows_view.h"

#include "core/chart/edits/transition_edits.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"

#include <QContextMenuEvent>
#include <QHeaderView>
#include <QMenu>
#include <QPainter>

#include <algorithm>

namespace statewick {
namespace {

/// The selected states that a transition can leave; or if there are none, the first such state of the chart.
std::vector<Id> sourcesForNewRow(const ChartDocument& document) {
    std::vector<Id> sources;
    for (const Element& element : document.selection()) {
        if (element.kind == Element::Kind::State && canBeLeft(*document.index().findState(element.id))) {
            sources.push_back(element.id);
        }
    }
    for (StateIndex state = 1; sources.empty() && state < document.index().tree().size(); ++state) {
        if (canBeLeft(document.index().state(state))) {
            sources.push_back(document.index().state(state).id);
        }
    }
    return sources;
}

} // namespace

TransitionRowsView::TransitionRowsView(ChartDocument& document, const LiveCheck& check)
    : TransitionTableView(document, check), m_check(check), m_model(document) {
    setAccessibleName(tr("Transitions"));
    setModel(&m_model);
    m_model.follow(nullptr);
    setSelectionBehavior(SelectRows);
    setSelectionMode(ExtendedSelection);
    verticalHeader()->hide();
    setColumnWidth(TransitionRowsModel::lastColumn, horizontalHeader()->minimumSectionSize());
    horizontalHeader()->setStretchLastSection(true);
    connect(this, &QTableView::doubleClicked, this, [this] { run(TableCommand::Edit); });
    connect(this, &TransitionTableView::commandsChanged, this, [this] { m_drag.setEnabled(!isReadOnly()); });
    connect(&m_drag, &RowDrag::dropped, this, &TransitionRowsView::moveSelectedTo);
}

void TransitionRowsView::setFilter(const QStringList& words) {
    whileSyncing([&] { m_model.setFilter(words); });
}

std::vector<int> TransitionRowsView::selectedRows() const {
    std::vector<int> rows;
    for (const Element& element : m_document.selection()) {
        if (const int row = element.kind == Element::Kind::Transition ? m_model.rowOf(element.id) : -1;
            row >= 0) {
            rows.push_back(row);
        }
    }
    std::ranges::sort(rows);
    return rows;
}

std::unordered_set<Id> TransitionRowsView::idsOf(const std::vector<int>& rows) const {
    std::unordered_set<Id> ids;
    for (const int row : rows) {
        ids.insert(m_model.transitionAt(row)->id);
    }
    return ids;
}

void TransitionRowsView::showSelection() {
    const std::vector<int> rows = selectedRows();
    QItemSelection selection;
    for (auto first = rows.begin(); first != rows.end();) {
        auto last = std::adjacent_find(first, rows.end(), [](int row, int next) { return next != row + 1; });
        last = last == rows.end() ? last - 1 : last;
        selection.select(m_model.index(*first, 0), m_model.index(*last, TransitionRowsModel::lastColumn));
        first = last + 1;
    }
    if (!rows.empty() && !std::ranges::binary_search(rows, currentIndex().row())) {
        const QModelIndex current = m_model.index(rows.front(), std::max(currentIndex().column(), 1));
        selectionModel()->setCurrentIndex(current, QItemSelectionModel::NoUpdate);
        scrollTo(current);
    }
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
}

void TransitionRowsView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    if (isSyncing() || !isVisible()) {
        return;
    }
    std::vector<Element> elements;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            elements.push_back(Element::transition(m_model.transitionAt(row)->id));
        }
    }
    choose(std::move(elements));
}

bool TransitionRowsView::canRun(TableCommand command) const {
    if (command == TableCommand::SelectAll || isReadOnly()) {
        return command == TableCommand::SelectAll;
    }
    const std::vector<int> rows = selectedRows();
    const auto count = static_cast<int>(rows.size());
    switch (command) {
    case TableCommand::Edit:
        return currentIndex().isValid();
    case TableCommand::Add:
        return !rows.empty() || !sourcesForNewRow(m_document).empty();
    case TableCommand::MoveUp:
        return !rows.empty() && rows.back() >= count;
    case TableCommand::MoveDown:
        return !rows.empty() && rows.front() < m_model.rowCount() - count;
    default:
        return !rows.empty();
    }
}

void TransitionRowsView::perform(TableCommand command) {
    switch (command) {
    case TableCommand::Edit:
        return editCurrent();
    case TableCommand::Add:
        return addRow();
    case TableCommand::MoveUp:
        return moveSelectedTo(std::max(selectedRows().front() - 1, 0));
    case TableCommand::MoveDown:
        return moveSelectedTo(selectedRows().back() + 2);
    case TableCommand::SelectAll:
        return selectAll();
    case TableCommand::Delete:
        break;
    }
    const std::vector<int> rows = selectedRows();
    const std::unordered_set<Id> ids = idsOf(rows);
    m_document.edit(tr("Delete"), removalOf(ids));
    // The next row takes over, so that the keys can go on from here.
    if (const Transition* next = m_model.transitionAt(std::min(rows.front(), m_model.rowCount() - 1))) {
        m_document.select({Element::transition(next->id)});
    }
}

void TransitionRowsView::addRow() {
    const std::vector<int> rows = selectedRows();
    Transition transition = transitionBetween(m_document.index(), sourcesForNewRow(m_document), std::nullopt);
    int position = static_cast<int>(m_document.chart().transitions->size());
    if (!rows.empty()) {
        const Transition& above = *m_model.transitionAt(rows.back());
        transition.from = above.from;
        transition.first = above.first;
        position = m_model.positionAt(rows.back()) + 1;
    }
    m_model.admit(transition.id);
    if (const std::optional<CellEditor::Request> request = addAt(transition, position)) {
        syncSelection();
        editCell(*request);
    }
}

void TransitionRowsView::moveSelectedTo(int gap) {
    m_document.apply(tr("Change priority"), withTransitionsMoved(m_document.chart(), idsOf(selectedRows()),
                                                                 m_model.positionAt(gap)));
}

void TransitionRowsView::editCurrent(std::optional<QString> typed) {
    const Id id = m_model.transitionAt(currentIndex().row())->id;
    m_document.select({Element::transition(id)});
    editCell({.transition = id,
              .cell = TransitionRowsModel::cellAt(std::max(currentIndex().column(), 1)),
              .typed = std::move(typed)});
}

void TransitionRowsView::editCell(CellEditor::Request request) {
    const int column = TransitionRowsModel::columnOf(request.cell);
    const QModelIndex index = m_model.index(m_model.rowOf(request.transition), column);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
    request.goOn = [this, column, id = request.transition, mergeKey = request.mergeKey](int step) {
        if (column + step >= 1 && column + step <= TransitionRowsModel::lastColumn) {
            editCell(
                {.transition = id, .cell = TransitionRowsModel::cellAt(column + step), .mergeKey = mergeKey});
        }
    };
    m_editor.open(index, std::move(request));
}

void TransitionRowsView::keyboardSearch(const QString& typed) {
    if (!typed.isEmpty() && typed.front().isPrint() && canRun(TableCommand::Edit)) {
        editCurrent(typed);
    }
}

QString TransitionRowsView::emptyText() const {
    if (m_model.isFiltered()) {
        return tr("No transition has those words.");
    }
    return canRun(TableCommand::Add)
               ? tr("No transitions yet. Press + to add one, or draw one on the canvas.")
               : tr("No transitions. They lead from one state to another.");
}

void TransitionRowsView::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const TableButton& button : tableButtons()) {
        const QString text = button.text + '\t' + keysFor(button.command);
        menu->addAction(icon(button.iconName), text, this, [this, command = button.command] { run(command); })
            ->setEnabled(canRun(button.command));
    }
    menu->popup(event->globalPos());
}

void TransitionRowsView::paintEvent(QPaintEvent* event) {
    TransitionTableView::paintEvent(event);
    if (const std::optional<int> gap = m_drag.gap()) {
        const int y = *gap == 0 ? 1 : rowViewportPosition(*gap - 1) + rowHeight(*gap - 1);
        QPainter(viewport()).fillRect(0, y - 2, viewport()->width(), 3, theme().accent);
    }
}

void TransitionRowsView::resizeEvent(QResizeEvent* event) {
    if (event->size().width() != event->oldSize().width()) {
        constexpr int numberWidth = 68;
        // The last column takes what is left.
        constexpr double shares[] = {0.19, 0.16, 0.29, 0.21};
        setColumnWidth(TransitionRowsModel::numberColumn, numberWidth);
        int column = 1;
        for (const double share : shares) {
            setColumnWidth(column++, qRound(share * (event->size().width() - numberWidth)));
        }
    }
    QTableView::resizeEvent(event);
}

} // namespace statewick
