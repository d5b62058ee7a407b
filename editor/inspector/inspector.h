#pragma once

#include "core/tuning/copy_constants.h"
#include "editor/document/live_check.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace statewick {

class ChartForm;
class FormScroll;

/// Edits every key of what is selected; with nothing selected, those of the chart.
class Inspector : public QWidget {
    Q_OBJECT

public:
    Inspector(ChartDocument& document, const LiveCheck& check);

    /// Selects the element, and puts the cursor at that spot in it.
    void edit(const Place& place);

private:
    /// What a form is built for. When it changes, the form is built anew.
    struct Shape {
        Element element;
        /// Empty unless several elements are selected.
        std::vector<Element> selection = {};
        std::size_t params = 0;
        std::vector<CopyConstant> copyConstants = {};

        bool operator==(const Shape&) const = default;
    };

    Shape currentShape() const;
    std::vector<CopyConstant> copyConstantsOf(const Element& element) const;
    void follow();
    void followCheck();
    void rebuild();
    void showProblems();
    void deleteShown();

    ChartDocument& m_document;
    const LiveCheck& m_check;
    QLabel* m_title;
    QToolButton* m_delete;
    FormScroll* m_scroll;
    ChartForm* m_form = nullptr;
    Shape m_shape;
};

} // namespace statewick
