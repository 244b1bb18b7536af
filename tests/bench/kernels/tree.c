/* Pointer chasing: a search tree is built, flattened into a list, reversed and walked. */
// flags: -msse2
#include <stdint.h>

enum { NODES = 10000 };
typedef struct Node {
    struct Node *left, *right, *next;
    uint32_t key;
} Node;
static Node pool[NODES];

static void insert(Node **link, Node *node)
{
    while (*link)
        link = node->key < (*link)->key ? &(*link)->left : &(*link)->right;
    *link = node;
}

static Node *flatten(Node *tree, Node *rest)
{
    if (!tree)
        return rest;
    tree->next = flatten(tree->right, rest);
    return flatten(tree->left, tree);
}

static Node *reverse(Node *list)
{
    Node *reversed = 0;
    while (list) {
        Node *next = list->next;
        list->next = reversed;
        reversed = list;
        list = next;
    }
    return reversed;
}

uint32_t tree_kernel(int size)
{
    uint32_t state = 1;
    uint32_t sum = 0;
    for (int round = 0; round < size * 2; round++) {
        Node *tree = 0;
        for (int i = 0; i < NODES; i++) {
            state = state * 1664525 + 1013904223;
            pool[i] = (Node){.key = state >> 8};
            insert(&tree, &pool[i]);
        }
        for (const Node *node = reverse(flatten(tree, 0)); node; node = node->next)
            sum = sum * 33 + node->key;
    }
    return sum;
}
