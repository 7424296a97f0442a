//student 5
#include<iostream>
#include<random>
#include<chrono>
using namespace std;
int main(){
	default_random_engine r;
	r.seed(chrono::steady_clock::now().time_since_epoch().count());
	int prize=r()%3+1;
	int a,b;
	char s;
	cout<<"pick a door any door (1 2 3)\n";
	cin>>a;
	b=r()%3+1;
	while(b==a||b==prize) b=b%3+1;
	cout<<"ok so door "<<b<<" was a goat\nswitch? y or n\n";
	cin>>s;
	if(s=='y') a=6-a-b;
	if(a==prize){
		cout<<"nice!! u get ";
		switch(r()%5+1){
			case 0: cout<<"a limo"; break;
			case 1: cout<<"unlimited ramen"; break;
			case 2: cout<<"a skate park"; break;
			case 3: cout<<"a new phone"; break;
			default: cout<<"concert tickets";
		}
		cout<<"\n";
	}
	else cout<<"rip, goat. so sad\n";
}
