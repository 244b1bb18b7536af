/* Stands before _except_handler4_common, and checks a frame's cookie as Windows does and Wine does
 * not. With F the end of the node, [F + offset] XOR (F + XOR offset) must be the cookie. */
typedef __UINTPTR_TYPE__ Word;
typedef void __fastcall CookieCheck(Word value);
typedef struct {
    int offset, xor_offset;
} CookiePlace;
typedef struct {
    CookiePlace gs, eh;
} TableHeader;
typedef struct {
    Word previous, handler, sealed_table, level;
} Node;
typedef int Common(const Word *cookie, CookieCheck *check, void *record, const Node *node,
                   void *context, void *dispatcher);

Common real_common __asm__("___real__except_handler4_common");
Common checked_common __asm__("___wrap__except_handler4_common");

enum { NO_GS_COOKIE = -2 };

static Word unseal(const Node *node, CookiePlace place)
{
    const char *frame = (const char *)(node + 1);
    return *(const Word *)(frame + place.offset) ^ (Word)(frame + place.xor_offset);
}

int checked_common(const Word *cookie, CookieCheck *check, void *record, const Node *node,
                   void *context, void *dispatcher)
{
    const TableHeader *header = (const TableHeader *)(node->sealed_table ^ *cookie);
    if (header->gs.offset != NO_GS_COOKIE)
        check(unseal(node, header->gs));
    check(unseal(node, header->eh));
    return real_common(cookie, check, record, node, context, dispatcher);
}
