#include "editor/table/transitions_panel.h"

#include "editor/table/matrix_view.h"
#include "editor/table/rows_view.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/elided_label.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/word_search.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QToolButton>

namespace statewick {
namespace {

QWidget* withLegend(QWidget* matrix) {
    auto* legend = new ElidedLabel(MatrixModel::legend());
    legend->setProperty("role", "muted");
    legend->setContentsMargins(8, 3, 8, 3);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(matrix, 1);
    column->addWidget(legend);
    return page;
}

} // namespace

TransitionsPanel::TransitionsPanel(ChartDocument& document, const LiveCheck& check)
    : m_rows(new TransitionRowsView(document, check)), m_matrix(new MatrixView(document, check)),
      m_controls(new QWidget), m_filter(new QLineEdit) {
    addWidget(m_rows);
    addWidget(withLegend(m_matrix));
    buildControls();
    for (TransitionTableView* view : {m_rows, m_matrix}) {
        connect(view, &TransitionTableView::elementChosen, this, &TransitionsPanel::elementChosen);
        connect(view, &TransitionTableView::commandsChanged, this, &TransitionsPanel::enableButtons);
    }
}

TransitionsPanel::~TransitionsPanel() {
    delete m_controls;
}

void TransitionsPanel::buildControls() {
    auto* row = new QHBoxLayout(m_controls);
    row->setContentsMargins(0, 1, 6, 2);
    row->setSpacing(2);
    const auto addPageButton = [this, row](int page, const QString& iconName, const QString& text,
                                           const QString& about) {
        QToolButton* button = iconButton(iconName, text);
        button->setText(text);
        button->setToolTip(plainToolTip(about));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setCheckable(true);
        button->setAutoExclusive(true);
        button->setChecked(page == currentIndex());
        connect(button, &QToolButton::clicked, this, [this, page] {
            setCurrentIndex(page);
            applyFilter();
        });
        row->addWidget(button);
    };
    addPageButton(0, "table-rows", tr("List"), tr("A row for each transition"));
    addPageButton(1, "table-matrix", tr("Matrix"), tr("Which state handles which event"));
    row->addSpacing(8);

    m_filter->setAccessibleName(tr("Filter the transitions"));
    m_filter->setPlaceholderText(tr("Filter"));
    m_filter->setMaximumWidth(140);
    m_filter->setProperty("compact", true);
    connect(m_filter, &QLineEdit::textChanged, this, &TransitionsPanel::applyFilter);
    connect(m_filter, &QLineEdit::returnPressed, this, [this] { shownView().setFocus(); });
    row->addWidget(m_filter);
    row->addSpacing(8);

    for (const TableButton& described : tableButtons()) {
        QToolButton* button = iconButton(described.iconName, described.text);
        button->setToolTip(tr("%1 (%2)").arg(described.text, keysFor(described.command)));
        connect(button, &QToolButton::clicked, this, [this, command = described.command] {
            shownView().setFocus();
            shownView().run(command);
        });
        row->addWidget(button);
        m_buttons.emplace_back(described.command, button);
    }
}

void TransitionsPanel::finishTyping() {
    shownView().finishTyping();
}

void TransitionsPanel::setReadOnly(bool isReadOnly) {
    m_rows->setReadOnly(isReadOnly);
    m_matrix->setReadOnly(isReadOnly);
}

TransitionTableView& TransitionsPanel::shownView() const {
    return currentWidget() == m_rows ? *m_rows : *m_matrix;
}

void TransitionsPanel::applyFilter() {
    shownView().setFilter(wordsOf(m_filter->text()));
}

void TransitionsPanel::enableButtons() {
    for (const auto& [command, button] : m_buttons) {
        button->setEnabled(isVisible() && shownView().canRun(command));
    }
}

} // namespace statewick
