#include "editor/inspector/inspector.h"

#include "editor/display/element_display.h"
#include "editor/inspector/forms.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/form_scroll.h"
#include "editor/widgets/qt_strings.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include <algorithm>

namespace statewick {

Inspector::Inspector(ChartDocument& document, const LiveCheck& check)
    : m_document(document), m_check(check), m_title(plainLabel({}, "heading")),
      m_delete(iconButton("remove", tr("Delete"))), m_scroll(new FormScroll) {
    m_title->setMinimumHeight(m_delete->sizeHint().height());
    auto* header = new QHBoxLayout;
    header->setContentsMargins(12, 4, 8, 0);
    header->addWidget(m_title, 1);
    header->addWidget(m_delete);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(m_scroll);

    connect(m_delete, &QToolButton::clicked, this, &Inspector::deleteShown);
    connect(&document, &ChartDocument::selectionChanged, this, &Inspector::follow);
    connect(&document, &ChartDocument::changed, this, &Inspector::follow);
    connect(&check, &LiveCheck::finished, this, &Inspector::followCheck);
    rebuild();
}

void Inspector::edit(const Place& place) {
    m_document.select({place.element});
    m_form->focus(place);
    if (QWidget* focused = QApplication::focusWidget(); m_form->isAncestorOf(focused)) {
        m_scroll->ensureWidgetVisible(focused);
    }
}

Inspector::Shape Inspector::currentShape() const {
    const std::vector<Element>& selection = m_document.selection();
    Shape shape{selection.size() == 1 ? selection.front() : Element()};
    if (selection.size() > 1) {
        shape.selection = selection;
    }
    if (shape.element.kind == Element::Kind::Declaration) {
        shape.params =
            m_document.chart().declared(shape.element.declarationKind)[shape.element.index].params.size();
    }
    // These take long to find, and change only with the check.
    shape.copyConstants =
        shape.element == m_shape.element ? m_shape.copyConstants : copyConstantsOf(shape.element);
    return shape;
}

std::vector<CopyConstant> Inspector::copyConstantsOf(const Element& element) const {
    const State* state =
        element.kind == Element::Kind::State ? m_document.index().findState(element.id) : nullptr;
    return state ? statewick::copyConstantsOf(m_check.latest(), *state) : std::vector<CopyConstant>();
}

void Inspector::followCheck() {
    std::vector<CopyConstant> constants = copyConstantsOf(m_shape.element);
    if (constants == m_shape.copyConstants) {
        m_form->refresh();
        return showProblems();
    }
    // This comes while the name of the included chart is being typed, and the typing must go on.
    std::optional<Place> typing = m_form->focusedPlace();
    if (typing) {
        QApplication::focusWidget()->clearFocus();
    }
    m_shape.copyConstants = std::move(constants);
    rebuild();
    if (typing && typing->key != "with") {
        typing->element = m_shape.element;
        edit(*typing);
    }
}

void Inspector::follow() {
    if (currentShape() == m_shape) {
        m_form->refresh();
    } else {
        rebuild();
    }
}

void Inspector::rebuild() {
    const Shape before = std::exchange(m_shape, currentShape());
    m_scroll->dropForm();
    m_document.closeStep();
    const Element& element = m_shape.element;
    const bool showsSeveral = !m_shape.selection.empty();
    m_form = new ChartForm(m_document, m_check, showsSeveral ? m_shape.selection.front() : element,
                           m_scroll->widget());
    if (showsSeveral) {
        m_title->setText(tr("%1 selected").arg(m_shape.selection.size()));
        fillSelectionForm(*m_form, m_shape.selection);
    } else if (element.kind == Element::Kind::Note) {
        m_title->setText(tr("Sticky note"));
        fillNoteForm(*m_form, element.id);
    } else if (element.kind == Element::Kind::State) {
        m_title->setText(tr("State"));
        fillStateForm(*m_form, m_check, element.id, m_shape.copyConstants);
    } else if (element.kind == Element::Kind::Transition) {
        m_title->setText(tr("Transition"));
        fillTransitionForm(*m_form, m_check, element.id);
    } else if (element.kind == Element::Kind::Declaration) {
        m_title->setText(wordsFor(element.declarationKind).singular);
        fillDeclarationForm(*m_form, element.declarationKind, element.index);
    } else if (element.kind == Element::Kind::Variant) {
        m_title->setText(tr("Variant"));
        fillVariantForm(*m_form, element.index);
    } else if (element.kind == Element::Kind::Rule) {
        m_title->setText(tr("Rule"));
        fillRuleForm(*m_form, element.index);
    } else {
        m_title->setText(tr("Chart"));
        fillWholeChartForm(*m_form, m_check);
    }
    m_title->setToolTip(element.id.empty() ? QString()
                                           : plainToolTip(tr("Its id is %1.").arg(toQString(element.id))));
    m_delete->setVisible(showsSeveral || element.kind != Element::Kind::Chart);
    m_form->refresh();
    showProblems();
    m_scroll->showForm(*m_form, m_form->messages());
    if (before.element == element && m_shape.params > before.params) {
        edit({element, "name", 0, {}, static_cast<int>(m_shape.params) - 1});
    }
}

void Inspector::showProblems() {
    std::vector<Problem> own;
    if (m_shape.selection.empty()) {
        std::ranges::copy_if(m_check.latest().problems, std::back_inserter(own),
                             [this](const Problem& problem) { return problem.anchor == m_shape.element; });
    }
    m_form->showProblems(std::move(own));
}

void Inspector::deleteShown() {
    if (m_shape.selection.empty()) {
        return removeListedElement(m_document, m_shape.element);
    }
    m_document.edit(tr("Delete"), removalOf(m_document.selectedIds()));
}

} // namespace statewick
