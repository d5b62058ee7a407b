#pragma once

#include "core/import/godot/scene_file.h"

#include <map>
#include <unordered_map>

namespace statewick::importing {

struct SceneNode {
    /// Its place in the scene.
    std::size_t number = 0;
    std::string name;
    const SceneSection* section = nullptr;
    const SceneNode* parent = nullptr;
    /// Its class in the addon godot-statecharts, as `compound_state`; or empty.
    std::string role = {};
    std::vector<const SceneNode*> children = {};
    /// Of its own signals.
    std::vector<const SceneSection*> connections = {};
};

/// The nodes and resources of a scene, and what the addon godot-statecharts makes of them.
class SceneTree {
public:
    explicit SceneTree(std::deque<SceneSection> sections);
    SceneTree(const SceneTree&) = delete;
    SceneTree& operator=(const SceneTree&) = delete;

    const std::deque<SceneNode>& nodes() const { return m_nodes; }
    /// Where a `NodePath` leads from a node; null if that is nowhere in this scene.
    const SceneNode* follow(const SceneNode& from, const Json& path) const;
    /// What a `SubResource` refers to; null for anything else.
    const SceneSection* resource(const Json& reference) const;
    /// The file that an `ExtResource` refers to; empty for anything else.
    std::string fileOf(const Json& reference) const;
    /// The class of a node or a resource in the addon, or empty.
    std::string roleOf(const SceneSection& section) const;

private:
    const SceneNode* walk(const SceneNode* node, std::string_view path) const;

    std::deque<SceneSection> m_sections;
    std::deque<SceneNode> m_nodes;
    std::map<std::pair<const SceneNode*, std::string>, const SceneNode*> m_children;
    std::unordered_map<std::string, const SceneSection*> m_resources;
    std::unordered_map<std::string, std::string> m_files;
};

} // namespace statewick::importing
