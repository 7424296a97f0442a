#include <iostream>
#include <random>
#include <string>
#include <ctime>
using namespace std;
int main(){
random_device rd; default_random_engine e(rd());
uniform_int_distribution<int> d(1,3), p(0,4);
string prizes[5]={"a new car","a trip to Hawaii","a boat","a house","a pony"};

int win=d(e),pick,open; string prize=prizes[p(e)];
cout<<"Welcome to The Price is Wrong!\nPick a door (1, 2, or 3): ";
cin>>pick; int first=pick;
do{open=d(e);}while(open==pick||open==win);
int other=6-pick-open;
cout<<"Door 1: "<<(open==1?"GOAT":"???")<<"\nDoor 2: "<<(open==2?"GOAT":"???")<<"\nDoor 3: "<<(open==3?"GOAT":"???")<<endl;
cout<<"Are you sure you want door "<<pick<<"? Y or N"<<endl;
char a;cin>>a;bool sw=toupper(a)=='N';
if(sw) pick=other;
if(pick==win)cout<<"Congratulations! You won "<<prize<<"!\n";else cout<<"Sorry, you got a goat.\n";

return 0;
}
