#pragma once

#include "core/assist/code_site.h"
#include "core/chart/edits/declaration_edits.h"
#include "editor/document/chart_document.h"
#include "editor/widgets/text_field.h"

namespace statewick {

class Assistant;

/// A field for code, events or a label: it colours, completes, underlines mistakes and offers to mend them.
///
/// Its owner gives it text with showText(), and writes text() to the chart. While it has the focus it sees
/// keys before its owner's event filter does, and keeps Tab, Enter and Esc only when its list needs them, so
/// it serves as an item view's editor as it is.
class CodeField : public TextField {
    Q_OBJECT

public:
    enum class Mode {
        /// The owner writes each keystroke to the chart, and a name that is declared is an undo step of its
        /// own.
        Live,
        /// The owner writes once, at the end, through withDeclarations(). Until then the chart does not
        /// change.
        Draft,
    };

    /// The place's key says what is typed: a key of the file, such as "on", "if" or "do"; "trigger" for
    /// events, `after 2s` or `every 2s`; or "label" for a whole label.
    CodeField(ChartDocument& document, Place place, Mode mode);
    ~CodeField() override;

    /// For a key that holds a list, in which the field's item has moved.
    void setItem(int item) { m_place.item = item; }

    /// Adds what the user declared in a draft, if the text still has the name.
    Chart withDeclarations(Chart chart) const;

    // The rest is for what assists it.

    ChartDocument& chartDocument() const { return m_document; }
    const Place& place() const { return m_place; }
    bool isDraft() const { return m_mode == Mode::Draft; }
    /// Where this code stands in the chart, and what it can name. Valid until the text or chart changes.
    CodeSite site();

    void typeOver(Span span, const std::string& typed);
    /// Replaces the text by changing only what differs, so that the cursor keeps its place.
    void rewrite(const std::string& wanted);
    void declare(const std::vector<MissingDeclaration>& declarations);
    /// Makes the owner write the text to the chart now. A draft does that by giving the focus away.
    void handOver();

signals:
    void focusChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void changeEvent(QEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void review();
    std::function<void()> responseTo(const QKeyEvent& event);

    ChartDocument& m_document;
    Place m_place;
    Mode m_mode;
    std::unique_ptr<Assistant> m_assistant;
    std::vector<MissingDeclaration> m_drafted;
    /// What site() refers to.
    Chart m_chart;
    std::shared_ptr<const Definition> m_names;
    QString m_reviewedText;
    bool m_isColouredForDark = false;
    /// Where the last keystroke left the cursor, or -1.
    int m_typingPosition = -1;
};

} // namespace statewick
