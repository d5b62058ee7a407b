#pragma once

#include <QWidget>

#include <functional>

namespace statewick {

/// A list of names as chips. A click removes one; the last chip adds one from a list that can be searched.
class ChipList : public QWidget {
    Q_OBJECT

public:
    struct Chip {
        QString text;
        QString value;

        bool operator==(const Chip&) const = default;
    };
    using Chips = QList<Chip>;

    /// Without `offers`, nothing can be added. It is asked only when the user wants to add.
    ChipList(const QString& name, std::function<Chips()> offers);

    /// `whenEmpty` says what an empty list means.
    void setChips(const Chips& chips, const QString& whenEmpty);

signals:
    void added(const QString& value);
    void removed(int position);

private:
    void offer(QWidget& beside);

    std::function<Chips()> m_offers;
    std::optional<std::pair<Chips, QString>> m_shown;
};

} // namespace statewick
