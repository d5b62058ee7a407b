#pragma once

#include "core/compile/problem.h"
#include "core/runtime/definition/value.h"
#include "editor/document/document.h"
#include "editor/widgets/chip_list.h"

class QToolButton;
class QVBoxLayout;

namespace statewick {

class FieldNotice;
class TextField;

/// What a new value in a field leads to: the next version of the document, or a refusal.
struct FormEdit : Result<DocumentContent> {
    FormEdit(Error refusal) : Result(std::move(refusal)) {}
    FormEdit(Chart next) : Result(DocumentContent(std::move(next))) {}
    template <class Content>
    FormEdit(Result<Content> next)
        : Result(next ? Result(DocumentContent(std::move(*next))) : Result(next.error())) {}
};

/// How a field reads the document, and which edit a new value makes.
template <class T>
struct Binding {
    std::function<T()> get;
    std::function<FormEdit(const T&)> set;
};

/// A column of fields, for any kind of document. It holds no values: each field reads the document, and edits
/// it. A refused edit goes to the status bar, unless a subclass gives the fields notices.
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
        /// Which item of the key it is just now, if the key has a field for each.
        std::function<int()> item = {};
    };

    enum class Text {
        Name,      ///< applied when finished, since a rename rewrites other text
        Paragraph, ///< several lines, applied when finished
        Line,      ///< this and the rest are applied as they are typed
        Prose,
        Json,
        Expression, ///< or events; the field's key says which
        Block,
    };

    struct Button {
        QString text;
        QString iconName;
        std::function<FormEdit()> edit;
        std::function<bool()> isEnabled = {};
    };

    Form(Document& document, QWidget* parent);

    void addHeading(const QString& text, std::function<bool()> isShown = {});
    void addNote(const QString& text);
    /// A note that changes, and takes no room while it is empty. A problem goes among the messages.
    void addRemark(const std::function<QString()>& text, bool isAProblem = false);
    void addText(const Field& field, Text kind, const Binding<std::string>& binding);
    void addCheck(const Field& field, const Binding<bool>& binding);
    void addChoice(const Field& field, const QStringList& options, const Binding<int>& binding);
    void addChangingChoice(const Field& field, const std::function<QStringList()>& options,
                           const Binding<int>& binding);
    /// A control that suits the value's type. With `reset`, it has a button that takes the value out of the
    /// file, shown while that is enabled. With `choices`, it is a list of those.
    void addValue(const Field& field, const Binding<Value>& binding, const std::optional<Button>& reset = {},
                  const std::vector<std::string>& choices = {});
    /// `describe` gives a value's chip text, and `whenEmpty` what no chips means.
    void addChips(const Field& field, const Binding<References>& binding,
                  const std::function<References()>& offers,
                  const std::function<QString(const std::string&)>& describe, const QString& whenEmpty);
    /// Buttons after a text, which may be unset.
    void addButtons(const Field& field, const std::function<QString()>& text,
                    const std::vector<Button>& buttons);

    /// Puts a button beside the field that was added last.
    void addSideButton(const Button& button);

    /// A button that calls `run`. Its text is not refreshed while the user types in a field.
    void addCommand(const Field& field, const QString& iconName, const std::function<QString()>& text,
                    const std::function<void(QWidget& button)>& run);
    /// The value is the name of a colour, empty for none, or nothing if the elements differ.
    void addColours(const Field& field, const Binding<std::optional<std::string>>& binding);

    /// Shows the document's current values.
    void refresh();
    /// Shows each problem among the messages, and marks the field that has its key.
    void showProblems(std::vector<Problem> problems);
    /// Puts the cursor at that spot; in the first text field if it has no key.
    void focus(const Place& place);
    /// Where the cursor is, if it is in a text field that has a key. Its element is not set.
    std::optional<Place> focusedPlace() const;
    /// Holds what is wrong with the fields. It is shown apart from them, so that none moves.
    QWidget& messages() const { return *m_messages; }

protected:
    /// What shows a field's problems and refusals. May be null.
    virtual FieldNotice* newNotice() { return nullptr; }
    virtual TextField* newInput(const Field& field, Text kind);
    /// The row for problems that belong to no field. A subclass with notices adds it first.
    void addTopNotice() { addRow({}, nullptr, false); }
    void placeProblems();

private:
    struct Row;

    Row& addRow(const Field& field, QWidget* control, bool showsLabel = true);
    void apply(Row& row, const FormEdit& edit, bool merges = false);
    QToolButton* newButton(Row& row, const Button& described);
    Row* findRow(const Place& place);

    Document& m_document;
    std::vector<Problem> m_problems;
    QVBoxLayout* m_column;
    QWidget* m_messages;
    std::vector<std::shared_ptr<Row>> m_rows;
};

} // namespace statewick
