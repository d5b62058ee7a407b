#pragma once

#include "core/chart/place.h"

#include <QTreeWidgetItem>

#include <unordered_map>

namespace statewick {

enum OutlineColumn { NameColumn, MarkColumn, OutlineColumnCount };

/// A row of the outline that stands for an element.
class ElementRow : public QTreeWidgetItem {
public:
    explicit ElementRow(Element shown) : QTreeWidgetItem(UserType), element(std::move(shown)) {}

    void show(const QString& text, const QIcon& mark);
    QVariant data(int column, int role) const override;

    const Element element;
};

/// Null for a heading.
const Element* elementOf(const QTreeWidgetItem* item);

/// Keeps the rows under one heading those of a chart's states. Only the rows that differ are touched, so the
/// rest stay folded as the user left them.
class StateRows {
public:
    void follow(QTreeWidgetItem& heading, const Shared<State>& root);
    /// Null if there is no such state.
    QTreeWidgetItem* rowOf(const Id& state) const;

private:
    void followChildren(QTreeWidgetItem& parent, const State& was, const State& now);
    QTreeWidgetItem* newRow(const State& state);
    void forget(const QTreeWidgetItem& row);

    Shared<State> m_listed;
    std::unordered_map<Id, QTreeWidgetItem*> m_rows;
};

} // namespace statewick
