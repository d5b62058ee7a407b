#include "editor/table/matrix_view.h"

#include "core/chart/edits/transition_edits.h"

#include <QHeaderView>

#include <algorithm>

namespace statewick {

MatrixView::MatrixView(ChartDocument& document, const LiveCheck& check)
    : TransitionTableView(document, check), m_check(check), m_model(document) {
    setAccessibleName(tr("Matrix of states and events"));
    setModel(&m_model);
    setSelectionMode(SingleSelection);
    horizontalHeader()->setDefaultSectionSize(132);
    verticalHeader()->setFixedWidth(140);
    connect(this, &QTableView::doubleClicked, this, [this] { run(TableCommand::Edit); });
}

void MatrixView::setFilter(const QStringList& words) {
    whileSyncing([&] { m_model.setFilter(words); });
}

void MatrixView::showChart(const ChartDiff* /*diff*/) {
    m_model.follow();
}

void MatrixView::showCheck() {
    std::vector<std::string> events;
    const std::vector<ChartFile>& files = m_check.latest().files;
    for (std::size_t file = 1; file < files.size(); ++file) {
        std::ranges::transform(files[file].chart.declared(DeclarationKind::Event), std::back_inserter(events),
                               &Declaration::name);
    }
    if (m_model.setSharedEvents(std::move(events))) {
        m_model.follow();
    }
}

bool MatrixView::hasTransition(const QModelIndex& index, const Id& id) const {
    return std::ranges::any_of(m_model.handlersAt(index), [&](const MatrixHandler& handler) {
        return m_model.transitionOf(handler).id == id;
    });
}

const Transition* MatrixView::transitionAt(const QModelIndex& index) const {
    const std::vector<Element>& selection = m_document.selection();
    if (selection.size() == 1 && hasTransition(index, selection.front().id)) {
        return m_document.index().findTransition(selection.front().id);
    }
    const std::vector<MatrixHandler> handlers = m_model.handlersAt(index);
    return handlers.empty() ? nullptr : &m_model.transitionOf(handlers.front());
}

QModelIndex MatrixView::cellOf(const Element& element) const {
    const ChartIndex& chart = m_document.index();
    const Transition* transition = chart.findTransition(element.id);
    if (!transition) {
        return m_model.index(m_model.rowOf(chart.indexOf(element.id)), std::max(currentIndex().column(), 0));
    }
    if (hasTransition(currentIndex(), element.id)) {
        return currentIndex();
    }
    for (const std::string& source : transition->from) {
        // The chart itself has no row, so its wildcard is looked for in the first.
        const StateIndex state = chart.resolveSource(source);
        const int row = state == rootState ? 0 : m_model.rowOf(state);
        for (int column = 0; column < m_model.columnCount(); ++column) {
            if (hasTransition(m_model.index(row, column), element.id)) {
                return m_model.index(row, column);
            }
        }
    }
    return {};
}

void MatrixView::showSelection() {
    const std::vector<Element>& selection = m_document.selection();
    const QModelIndex cell = selection.size() == 1 ? cellOf(selection.front()) : QModelIndex();
    const bool isTransition = cell.isValid() && selection.front().kind == Element::Kind::Transition;
    if (cell.isValid() && cell != currentIndex()) {
        selectionModel()->setCurrentIndex(cell, QItemSelectionModel::NoUpdate);
        scrollTo(cell);
    }
    // A state's row is brought into view, but no cell of it stands for the state.
    selectionModel()->select(isTransition ? cell : QModelIndex(), QItemSelectionModel::ClearAndSelect);
}

void MatrixView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    if (isSyncing() || !isVisible() || selected.isEmpty()) {
        return;
    }
    const QModelIndex cell = selected.front().topLeft();
    const Transition* transition = transitionAt(cell);
    choose({transition ? Element::transition(transition->id)
                       : Element::state(m_document.index().state(m_model.stateAt(cell.row())).id)});
}

bool MatrixView::canRun(TableCommand command) const {
    if (isReadOnly() || !m_model.isCurrent() || !currentIndex().isValid()) {
        return false;
    }
    const bool canAdd = canBeLeft(m_document.index().state(m_model.stateAt(currentIndex().row())));
    const Transition* transition = transitionAt(currentIndex());
    switch (command) {
    case TableCommand::Add:
        return canAdd;
    case TableCommand::Edit:
        return transition || canAdd;
    case TableCommand::Delete:
        return transition && selectionModel()->hasSelection();
    default:
        return false;
    }
}

void MatrixView::perform(TableCommand command) {
    const Transition* transition = transitionAt(currentIndex());
    if (command == TableCommand::Delete) {
        m_document.edit(tr("Delete"), removalOf({transition->id}));
    } else if (command == TableCommand::Add || !transition) {
        addAtCurrent();
    } else {
        m_document.select({Element::transition(transition->id)});
        m_editor.open(currentIndex(), {.transition = transition->id, .cell = TransitionCell::To});
    }
}

void MatrixView::addAtCurrent() {
    const QModelIndex cell = currentIndex();
    const MatrixColumn& column = m_model.columnAt(cell.column());
    const Id state = m_document.index().state(m_model.stateAt(cell.row())).id;
    Transition transition = transitionBetween(m_document.index(), {state}, std::nullopt);
    if (column.kind == MatrixColumn::Kind::Event) {
        transition.on = {column.event};
    } else if (column.kind == MatrixColumn::Kind::Timer) {
        transition.after = "1s";
    }
    if (auto request = addAt(transition, static_cast<int>(m_document.chart().transitions->size()))) {
        request->cell = TransitionCell::To;
        syncSelection();
        m_editor.open(cell, std::move(*request));
    }
}

QString MatrixView::emptyText() const {
    return m_model.isFiltered()
               ? tr("No state or event has those words.")
               : tr("Once the chart has states and events, this shows what is handled where.");
}

} // namespace statewick
