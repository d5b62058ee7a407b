#pragma once

#include "editor/document/live_check.h"
#include "editor/widgets/chip_list.h"

class QVBoxLayout;

namespace statewick {

class TextField;

/// How a field reads the chart, and which chart a new value gives. A refusal is shown beneath the field.
template <class T>
struct Binding {
    std::function<T()> get;
    std::function<Result<Chart>(const T&)> set;
};

/// The fields of one element. It holds no values: each field reads the document, and edits it.
class Form : public QWidget {
    Q_OBJECT

public:
    struct Field {
        QString label;
        /// The key in the file, which ties problems to the field.
        std::string key;
        /// A placeholder, or for a check box or a list a tooltip.
        QString help = {};
        /// Always shown if unset.
        std::function<bool()> isShown = {};
        std::optional<int> param = {};
    };

    enum class Text {
        Name, ///< applied when finished, since a rename rewrites other text
        Line,
        Prose,
        Json,
        Expression, ///< or events; the field's key says which
        Block,
    };

    struct Button {
        QString text;
        QString iconName;
        std::function<Result<Chart>()> edit;
        std::function<bool()> isEnabled = {};
    };

    /// Its code is read as that of `element`.
    Form(Document& document, const LiveCheck& check, Element element, QWidget* parent);

    Document& document() const { return m_document; }

    void addHeading(const QString& text, std::function<bool()> isShown = {});
    void addNote(const QString& text);
    void addText(const Field& field, Text kind, const Binding<std::string>& binding);
    void addCheck(const Field& field, const Binding<bool>& binding);
    void addChoice(const Field& field, const QStringList& options, const Binding<int>& binding);
    /// `describe` gives a value's chip text, and `whenEmpty` what no chips means.
    void addChips(const Field& field, const Binding<References>& binding,
                  const std::function<References()>& offers,
                  const std::function<QString(const std::string&)>& describe, const QString& whenEmpty);
    /// Buttons after a text, which may be unset.
    void addButtons(const Field& field, const std::function<QString()>& text,
                    const std::vector<Button>& buttons);

    /// A button that opens something. Its text is not asked for again while the user types.
    void addCommand(const Field& field, const QString& iconName, const std::function<QString()>& text,
                    const std::function<void(QWidget& button)>& run);
    /// The value is the name of a colour, empty for none, or nothing if the elements differ.
    void addColours(const Field& field, const Binding<std::optional<std::string>>& binding);

    /// Shows the chart's current values.
    void refresh();
    /// Each goes beneath its field, or at the top if none shows its key.
    void showProblems(std::vector<Problem> problems);
    /// Puts the cursor at that spot; in the first text field if it has no key.
    void focus(const Place& place);

private:
    struct Row;

    Row& addRow(const Field& field, QWidget* control, bool showsLabel = true);
    void apply(Row& row, const Result<Chart>& edit, bool merges = false);
    Row* findRow(const Place& place);
    TextField* newInput(const Field& field, Text kind);
    void placeProblems();

    Document& m_document;
    const LiveCheck& m_check;
    Element m_element;
    std::vector<Problem> m_problems;
    QVBoxLayout* m_column;
    /// The first is for problems that belong to no field.
    std::vector<std::shared_ptr<Row>> m_rows;
};

} // namespace statewick
