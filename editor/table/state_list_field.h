#pragma once

#include <QCompleter>
#include <QLineEdit>
#include <QStringListModel>

namespace statewick {

/// A line for names separated by commas, which offers to complete the last one. Enter and Tab take the offer,
/// and then they and Esc go on to its parent.
class StateListField : public QLineEdit {
public:
    explicit StateListField(QStringList names);

    /// Lists the names that fit what is typed.
    void offerNames();

protected:
    bool event(QEvent* event) override;

private:
    qsizetype lastNameStart() const;
    void complete(const QString& name);

    QStringList m_names;
    QStringListModel m_offers;
    QCompleter m_completer{&m_offers};
};

} // namespace statewick
